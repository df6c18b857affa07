import { Signal } from "../../../../core/signal.ts";
import { grammarSettled, highlightVersion } from "../../../widgets/markdown/highlight.ts";

/** Something that the transcript draws with has loaded, or could not be. */
export const librarySettled = new Signal<{ error?: unknown }>();
grammarSettled.subscribe((outcome) => librarySettled.emit(outcome));

/** Counted from the end of the frame, so that keys which were typed while it was drawn are echoed first. */
const AFTER_KEYS_MS = 25;

let loaded = 0;

/** Gives undefined until the module is there, and starts to load it on the first call. Frames never wait for it. */
function onDemand<T>(load: () => Promise<T>): () => T | undefined {
  let module: T | undefined;
  let requested = false;
  const arrive = (arrived: T): void => {
    module = arrived;
    loaded++;
    librarySettled.emit({});
  };
  return () => {
    const start = (): unknown => load().then(arrive, (error: unknown) => librarySettled.emit({ error }));
    if (!requested) setImmediate(() => setTimeout(start, AFTER_KEYS_MS));
    requested = true;
    return module;
  };
}

export const markdownLibrary = onDemand(() => import("../../../widgets/markdown/markdown.ts"));
export const diffLibrary = onDemand(() => import("../../../widgets/diff/diff.ts"));

/** Changes when the same text would be drawn better. */
export function librariesVersion(): number {
  return loaded + highlightVersion();
}
