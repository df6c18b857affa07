import { Runner } from "../../core/agent/runner.ts";
import { describeError } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import type { Scope } from "../../core/plugins/scope.ts";
import type { Tone, View } from "../../core/plugins/ui-api.ts";
import type { Runtime } from "../../core/runtime/runtime.ts";
import { childEnvironment } from "../../core/shell/environment.ts";
import { Signal } from "../../core/signal.ts";
import type { CommandRow } from "../host.ts";
import { CommandTable } from "../input/table.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { SidePanel } from "../views/side-panels.ts";
import { Alerts } from "./alerts.ts";
import { Display } from "./display.ts";
import { Dock } from "./dock.ts";
import { InputRouter } from "./input-router.ts";
import { Pane, type PaneOwner } from "./pane.ts";
import { Panes } from "./panes.ts";
import { Preferences } from "./preferences.ts";
import { Stage } from "./stage.ts";

type Place = "here" | "right" | "below" | "tab";

/** The parts of the screen, and what its components and commands can ask of it. */
export class Shell implements PaneOwner {
  readonly terminal: Terminal;
  readonly runtime: Runtime;
  readonly display: Display;
  readonly panes: Panes;
  readonly dock = new Dock();
  readonly stage = new Stage(this);
  readonly alerts = new Alerts(this);
  readonly preferences = new Preferences(this);
  readonly input = new InputRouter(this);
  /** The user wants to leave, and has been asked if there was anything to ask. */
  readonly quitting = new Signal();
  /** A frame is about to be drawn, other than one that only echoes a key. */
  readonly drawing = new Signal();
  #table: CommandTable | undefined;
  #replacing: Promise<void> | undefined;
  #disposed = false;

  constructor(terminal: Terminal, runtime: Runtime, first: Runner) {
    this.terminal = terminal;
    this.runtime = runtime;
    this.display = new Display(terminal, (occasion) => {
      if (occasion !== "echo") this.drawing.emit();
      return this.stage.compose(occasion);
    });
    this.panes = new Panes(first, (scope) => {
      if (!(scope instanceof Runner)) throw new TypeError("Only a session's own scope can be shown in a pane");
      return new Pane(scope, this);
    });
  }

  get table(): CommandTable {
    this.#table ??= new CommandTable(this.runtime.hooks, this.runtime.settings.current);
    return this.#table;
  }

  get focusedScope(): Scope {
    return this.panes.focused.runner;
  }

  /** A question that one of its rows leads to is asked in the pane, which has the keys until it is answered. */
  get focusedPanel(): SidePanel | undefined {
    return this.panes.focused.dialogs.current?.passive === false ? undefined : this.dock.focused;
  }

  /** The settings or the plugins have changed. */
  reconfigure(): void {
    this.#table = undefined;
    this.dock.update(this.views(), this);
  }

  redraw(): void {
    this.display.request();
    this.input.changed();
  }

  hurry(): void {
    this.display.hurry();
    this.input.changed();
  }

  /** Asks every list for its rows again. */
  refresh(): void {
    this.dock.refresh();
    for (const { dialogs } of this.panes.all) dialogs.refresh();
    this.display.request();
  }

  rest(ms: number): void {
    this.display.rest(ms);
  }

  spinner(): string {
    return this.display.spinner();
  }

  keysFor(command: string): string | undefined {
    return this.table.keysFor(command);
  }

  commands(): CommandRow[] {
    return this.table.rows(this.focusedScope);
  }

  views(): readonly View[] {
    return this.runtime.hooks.views.items;
  }

  /** Runs something that the user asked for, and shows its error if it has one. */
  attempt(action: () => unknown): void {
    const report = (error: unknown): void => {
      const cancelled = error instanceof Error && error.name === "AbortError";
      if (!cancelled) this.notify(describeError(error), "error");
    };
    try {
      const result = action();
      if (result instanceof Promise) result.catch(report);
    } catch (error) {
      report(error);
    }
  }

  runCommand(id: string, args = ""): void {
    const pane = this.panes.focused;
    const command = this.table.commands.get(id);
    const action = !command && this.input.target().handler(id);
    if (action) {
      action();
      this.redraw();
      return;
    }
    if (!command && this.table.actions.has(id)) {
      this.alerts.flash(t("There is nothing there now.", "那里现在没有内容。"));
      return;
    }
    if (command && !command.immediate && pane.runner.busy && !id.includes(".")) {
      this.attempt(() => pane.runner.queue.submit(`/${id} ${args}`.trim()));
      return;
    }
    const work = pane.runner.command(id, args).then((output) => {
      if (typeof output === "string") this.notifyIn(pane, output);
      else if (output) return pane.ui.show(this.table.shortTitle(id), output);
    });
    this.input.holdFor(work);
    this.attempt(() => work);
  }

  notify(message: string, tone?: Tone): void {
    this.notifyIn(this.panes.focused, message, tone);
  }

  notifyIn(pane: Pane, message: string, tone?: Tone): void {
    if (this.#disposed) {
      this.runtime.notify(message, tone);
      return;
    }
    const { focused, tabs } = this.panes;
    const target = tabs.panes.includes(pane.id) ? this.panes.get(pane.id) : focused;
    target.chat.notify(message, tone);
    if (target === focused && (focused.page || this.focusedPanel?.preview)) this.alerts.flash(message, tone);
    this.redraw();
  }

  focus(pane: Pane): void {
    this.openFrom(pane, pane.runner, "tab");
  }

  enterPanel(panel: SidePanel): void {
    this.dock.focused = panel;
    this.redraw();
  }

  leavePanel(): void {
    this.dock.focused = undefined;
    this.redraw();
  }

  open(scope: Scope, where?: Place): void {
    this.openFrom(this.panes.focused, scope, where);
  }

  openFrom(pane: Pane, scope: Scope, where: Place = "here"): void {
    if (this.#disposed) return;
    this.panes.show(scope, where, pane, this.stage.body);
    this.dock.focused = undefined;
    this.refresh();
  }

  /** Takes a pane off the screen. Its session is closed once it has nothing left to do. */
  close(pane: Pane): void {
    const { tabs } = this.panes;
    if (tabs.panes.length > 1) {
      tabs.remove(pane.id);
      this.refresh();
    } else if (pane === this.panes.focused) {
      this.#replacing ??= this.#replaceLast(pane);
    }
  }

  /** Lets go of the sessions that have left the screen and finished, and of the panes whose session was closed. */
  tidy(): void {
    const open = this.runtime.sessions.opened;
    for (const pane of this.panes.all) {
      const { runner } = pane;
      const closed = !open.includes(runner);
      if (closed) this.close(pane);
      if (this.panes.tabs.panes.includes(pane.id) || runner.busy || runner.queue.waiting.length > 0) continue;
      this.panes.forget(pane);
      // A subagent is closed by the call that started it.
      if (!closed && !runner.parent) this.attempt(() => runner.close());
    }
  }

  dispose(): void {
    this.#disposed = true;
    this.display.stop();
    this.alerts.clear();
    this.dock.update([], this);
    for (const pane of this.panes.all) pane.dispose();
  }

  runInTerminal(command: string, folder = this.focusedScope.workspace): Promise<number> {
    return this.terminal.runInTerminal(
      command,
      folder,
      childEnvironment(this.terminal.env, this.runtime.settings.current),
    );
  }

  async copy(text: string): Promise<void> {
    const { copyText } = await import("../terminal/clipboard.ts");
    const copied = await copyText(this.terminal, text, this.runtime.settings.current);
    const message = {
      clipboard: t("Copied to the clipboard.", "已复制到剪贴板。"),
      tmux: t("Copied to tmux's buffer, and offered to the terminal.", "已复制到 tmux 缓冲区，并已转交终端。"),
      requested: t(
        "Asked the terminal to copy it. Some terminals ignore that.",
        "已请求终端复制，但部分终端会忽略该请求。",
      ),
      failed: t(
        "Not copied: too long for the terminal, and there is no clipboard program.",
        "未能复制：内容超出终端的限制，且没有可用的剪贴板程序。",
      ),
    }[copied];
    this.alerts.flash(message, copied === "failed" ? "error" : copied === "requested" ? "warning" : "success");
  }

  /** There is always a pane, so a new session takes the place of the last one. */
  async #replaceLast(pane: Pane): Promise<void> {
    try {
      const fresh = await this.runtime.sessions.create();
      if (this.panes.all.includes(pane) && pane === this.panes.focused) this.openFrom(pane, fresh);
      else await fresh.close();
      this.#replacing = undefined;
    } catch (error) {
      this.notify(describeError(error), "error");
    }
  }
}
