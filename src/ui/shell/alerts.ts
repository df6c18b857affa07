import { formatDuration, oneLine } from "../../core/format.ts";
import type { SessionStatus } from "../../core/plugins/scope.ts";
import type { Tone } from "../../core/plugins/ui-api.ts";
import { type Line, span } from "../text/line.ts";
import { stateName } from "./captions.ts";
import type { Pane } from "./pane.ts";
import type { Shell } from "./shell.ts";

const FLASH_MS = 4000;
/** By now the user has probably turned to something else. */
const LONG_TURN_MS = 15_000;

/** Passing messages in the hint bar, and the bell for panes that wait or have finished a long turn. */
export class Alerts {
  /** False while the terminal reports that its window is in the background. */
  watched = true;
  readonly #shell: Shell;
  readonly #seen = new WeakMap<Pane, { state: SessionStatus; since: number | undefined }>();
  #flash: { line: Line; timer: NodeJS.Timeout } | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  get flashed(): Line | undefined {
    return this.#flash?.line;
  }

  flash(message: string, tone: Tone = "accent", ms = FLASH_MS): void {
    this.clear();
    const expire = (): void => {
      this.clear();
      this.#shell.redraw();
    };
    this.#flash = { line: [span(oneLine(message, 400), tone)], timer: setTimeout(expire, ms).unref() };
    this.#shell.redraw();
  }

  clear(): void {
    clearTimeout(this.#flash?.timer);
    this.#flash = undefined;
  }

  /** Notices the panes whose state has changed since the last call. The end of a turn is shown without delay. */
  check(): void {
    const now = performance.now();
    for (const pane of this.#shell.panes.all) {
      const { state } = pane;
      const before = this.#seen.get(pane);
      if (state === before?.state) continue;
      this.#seen.set(pane, { state, since: pane.working ? (before?.since ?? now) : undefined });
      if (before && state !== "running") this.#shell.display.hurry();
      const message = `${pane.name}: ${stateName(state)}`;
      const took = now - (before?.since ?? now);
      if (state === "waiting") {
        this.#ring(message);
      } else if ((state === "done" || state === "failed") && took >= LONG_TURN_MS) {
        this.flash(`${message} (${formatDuration(took)})`, state === "done" ? "success" : "error", 3 * FLASH_MS);
        this.#ring(message);
      }
    }
  }

  #ring(message: string): void {
    if (this.#shell.runtime.settings.current.ui.bell) this.#shell.display.ring(this.watched ? undefined : message);
  }
}
