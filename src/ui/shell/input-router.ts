import { setImmediate } from "node:timers/promises";
import type { Component, KeyLayer } from "../component.ts";
import { KeyDispatcher, type KeyTarget } from "../input/dispatcher.ts";
import type { InputEvent } from "../terminal/events.ts";
import { inputTooLarge } from "../widgets/editor/too-large.ts";
import { Pointer } from "./pointer.ts";
import type { Shell } from "./shell.ts";

const GLOBAL: KeyLayer = { context: "global" };
/** The longest that typing waits for a command to open its dialog or pane. */
const HOLD_MS = 1000;
/** So many keys at once are a paste from a terminal that does not mark it. Each edit copies the draft, so they are joined. */
const BURST_KEYS = 100;

/** Takes each input event to the component or command that it is meant for. */
export class InputRouter {
  readonly #shell: Shell;
  readonly #pointer: Pointer;
  readonly #keys = new KeyDispatcher((command) => command.startsWith("pane.resize"));
  #queue: InputEvent[] = [];
  #hold: { over(): boolean; timer: NodeJS.Timeout } | undefined;
  /** Keys have waited for the list that is opening, and do not wait for it again. */
  #waited = false;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#pointer = new Pointer(shell);
  }

  get waiting(): KeyDispatcher["waiting"] {
    return this.#keys.waiting;
  }

  target(): KeyTarget {
    const { focusedPanel, panes, table } = this.#shell;
    const layers = [...(focusedPanel ?? panes.focused).layers(), GLOBAL];
    return { keymap: table.keymap, layers, handler: (id) => this.#handler(id, layers) };
  }

  receive(events: readonly InputEvent[]): void {
    this.#queue = this.#queue.concat(events);
    let done = 0;
    let typing = true;
    let pasting = false;
    const { runner } = this.#shell.panes.focused;
    const wasBusy = runner.busy;
    for (let event = this.#queue[done]; event; event = this.#queue[done]) {
      if (!this.#hold && event.kind === "key") this.#holdForRows();
      if (this.#hold) break;
      const inBurst = this.#queue.length >= BURST_KEYS && event.kind === "key" && event.text !== undefined;
      const run = inBurst ? this.#keys.plainRun(this.#queue, done, this.target()) : [];
      const joined = run.length > 1 ? { ...event, text: run.join("") } : event;
      pasting ||= joined !== event;
      done += Math.max(1, run.length);
      typing &&= event.kind === "key" && !this.waiting && !this.#shell.focusedPanel;
      const dialog = this.#dialog();
      this.#shell.attempt(() => this.#dispatch(joined));
      // An answer may lead straight to the next question, and keys that came with it are then meant for that.
      if (dialog && !this.#dialog() && !this.#hold && done < this.#queue.length) this.holdFor(setImmediate());
    }
    this.#queue = this.#queue.slice(done);
    if (pasting || (runner.busy && !wasBusy)) this.#shell.display.giveWay();
    else if (done > 0) this.#shell.display.draw(typing ? "echo" : "change");
  }

  /**
   * Keeps later input back until `work` has ended or shown a dialog. What is typed straight after the key that
   * opens the palette, or splits a pane, is meant for what opens.
   */
  holdFor(work: Promise<unknown>): void {
    const dialog = this.#dialog();
    const release = this.#holdUntil(() => this.#dialog() !== dialog);
    work.then(release, release);
  }

  /** Something on the screen changed, which may be the dialog that input is kept back for. */
  changed(): void {
    const hold = this.#hold;
    if (hold?.over()) queueMicrotask(() => this.#release(hold));
  }

  /** An Enter that is typed ahead, or comes over a slow link, is meant for the first row of the list that opens. */
  #holdForRows(): void {
    const component = this.#shell.focusedPanel ?? this.#dialog();
    const opening = component?.opening?.() ?? false;
    if (opening && !this.#waited) this.#holdUntil(() => !component?.opening?.());
    this.#waited = opening;
  }

  /** Gives a function that ends the hold sooner. */
  #holdUntil(over: () => boolean): () => void {
    clearTimeout(this.#hold?.timer);
    const release = (): void => this.#release(hold);
    const hold = { over, timer: setTimeout(release, HOLD_MS).unref() };
    this.#hold = hold;
    return release;
  }

  #dialog(): Component | undefined {
    return this.#shell.panes.focused.dialogs.current?.component;
  }

  #release(hold: object): void {
    if (hold !== this.#hold) return;
    clearTimeout(this.#hold.timer);
    this.#hold = undefined;
    this.#shell.display.draw();
    this.receive([]);
  }

  #handler(id: string, layers: readonly KeyLayer[]): (() => void) | undefined {
    const shell = this.#shell;
    for (const { actions } of layers) {
      const action = actions?.[id];
      if (action) return () => shell.attempt(action);
    }
    const panel = shell.dock.panelOf(id);
    if (panel) return () => shell.enterPanel(panel);
    const command = shell.table.commands.get(id);
    if (!command || shell.table.whyUnavailable(command, shell.focusedScope)) return undefined;
    return () => shell.runCommand(id);
  }

  #dispatch(event: InputEvent): void {
    const { alerts } = this.#shell;
    switch (event.kind) {
      case "key":
        alerts.clear();
        if (event.text === undefined) this.#shell.display.expectAnswer();
        this.#keys.press(event, this.target());
        break;
      case "paste": {
        this.#keys.cancel();
        const layer = this.target().layers.find(({ paste, type }) => paste ?? type);
        (layer?.paste ?? layer?.type)?.call(layer, event.text);
        break;
      }
      case "oversizedPaste":
        throw inputTooLarge();
      case "mouse":
        if (event.action === "press") this.#keys.cancel();
        this.#pointer.handle(event);
        break;
      case "focus":
        alerts.watched = event.focused;
        break;
      case "reply":
        this.#shell.preferences.heard(event.body);
        break;
    }
  }
}
