import { untilAborted } from "../abort.ts";
import type { Scope } from "../plugins/scope.ts";
import type { SessionUi } from "../plugins/ui-api.ts";

/** Waits until a pane shows the session, and asks again in the next pane if that one lets go of it. */
export async function askWhereShown<T>(
  scope: Pick<Scope, "ui" | "changed">,
  question: (ui: SessionUi, signal: AbortSignal) => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  for (;;) {
    const { ui } = scope;
    const moved = new AbortController();
    const stop = scope.changed.subscribe(() => (scope.ui === ui ? undefined : moved.abort()));
    const shown = AbortSignal.any([signal, moved.signal]);
    try {
      return await untilAborted(ui ? question(ui, shown) : new Promise<T>(() => undefined), shown);
    } catch (error) {
      if (signal.aborted || !moved.signal.aborted) throw error;
    } finally {
      stop();
    }
  }
}
