import type { Runner } from "../core/agent/runner.ts";
import type { Runtime } from "../core/runtime/runtime.ts";
import type { Unsubscribe } from "../core/signal.ts";
import { shellCommands } from "./shell/commands/index.ts";
import { SavedLayout } from "./shell/saved-layout.ts";
import { Shell } from "./shell/shell.ts";
import { readInput } from "./terminal/input-reader.ts";
import type { Terminal } from "./terminal/terminal.ts";

/** Key conflicts are looked for once the first keys have been echoed, and reloaded plugins are back. */
const SETTLE_MS = 250;

export interface UiOptions {
  /** The session of the first pane. */
  runner: Runner;
  /** Sent once `onReady` has ended. */
  prompt?: string | undefined;
  /** Reopens the panes and tabs that were beside this session. */
  restoreLayout?: boolean | undefined;
  /** Runs after the first frame. It can ask the first questions through `runner.ui`. */
  onReady?(runner: Runner): Promise<void>;
  /** Quits without asking. */
  signal?: AbortSignal;
}

export interface UiResult {
  /** The sessions that were in a pane at the end, and have a prompt of their own. */
  sessions: { id: string; name: string }[];
}

/** Keeps the screen in step with the terminal, the sessions, the plugins and the settings. */
function connect(shell: Shell, layout: SavedLayout): Unsubscribe[] {
  const { terminal, runtime, display, alerts, input, preferences } = shell;
  let configured = false;
  const reconfigure = (): void => {
    configured = false;
    display.request();
  };
  const adopt = (): void => {
    preferences.applyLooks();
    reconfigure();
    setTimeout(() => preferences.reportConflicts(), SETTLE_MS).unref();
  };
  adopt();
  const { commands } = runtime.hooks;
  return [
    // At an early stage, so that a user's plugin can replace one of them.
    commands.tap("screen", (others) => [...others, ...shellCommands(shell)], { stage: -1 }),
    readInput(terminal, (events) => input.receive(events)),
    terminal.resized.subscribe(() => display.repaint()),
    terminal.reattached.subscribe(() => display.reattach()),
    runtime.notices.subscribe(({ message, tone }) => shell.notify(message, tone)),
    runtime.sessions.changed.subscribe(() => {
      shell.refresh();
      alerts.check();
    }),
    runtime.bus.changed.subscribe(reconfigure),
    runtime.plugins.reloaded.subscribe(adopt),
    runtime.settings.changed.subscribe(adopt),
    shell.drawing.subscribe(() =>
      shell.attempt(() => {
        if (!configured) shell.reconfigure();
        configured = true;
        alerts.check();
        shell.tidy();
        layout.save();
      }),
    ),
  ];
}

/** Runs the full-screen UI until the user quits. It closes the terminal; the runtime is the caller's to close. */
export async function runUi(terminal: Terminal, runtime: Runtime, options: UiOptions): Promise<UiResult> {
  const { runner, prompt, restoreLayout, onReady, signal } = options;
  const shell = new Shell(terminal, runtime, runner);
  const layout = new SavedLayout(shell);
  const subscriptions = connect(shell, layout);
  let running = !signal?.aborted;
  const quit = new Promise<void>((resolve) => {
    shell.quitting.subscribe(resolve);
    signal?.addEventListener("abort", () => resolve(), { once: true });
    if (!running) resolve();
  });

  const start = async (): Promise<void> => {
    try {
      await onReady?.(runner);
    } catch (error) {
      if (prompt && running) shell.panes.focused.ui.draft = prompt;
      throw error;
    }
    if (prompt && running) await shell.panes.focused.runner.queue.submit(prompt);
  };

  try {
    shell.display.draw();
    if (restoreLayout) {
      const restoring = layout.restore();
      shell.input.holdFor(restoring);
      shell.attempt(() => restoring.finally(() => shell.attempt(start)));
    } else {
      shell.attempt(start);
    }
    await quit;
    shell.attempt(() => layout.save());
    const shown = shell.panes.tabs.panes.map((id) => shell.panes.get(id));
    const used = shown.filter(({ runner: { session } }) => session.prompts > 0);
    return { sessions: used.map(({ id, name }) => ({ id, name })) };
  } finally {
    running = false;
    for (const unsubscribe of subscriptions) unsubscribe();
    shell.dispose();
    terminal.close();
  }
}
