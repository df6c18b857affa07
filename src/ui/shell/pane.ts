import type { Runner } from "../../core/agent/runner.ts";
import { describeError, UserError } from "../../core/errors.ts";
import type { SessionStatus } from "../../core/plugins/scope.ts";
import type { SessionUi, Tone } from "../../core/plugins/ui-api.ts";
import { indexRow } from "../../core/session/index-row.ts";
import { sessionLabel } from "../../core/session/label.ts";
import type { Component, Drawing, KeyLayer } from "../component.ts";
import type { UiHost } from "../host.ts";
import type { MouseEvent } from "../terminal/events.ts";
import { unbox } from "../text/box.ts";
import { BLANK_LINE } from "../text/line.ts";
import { ChatView } from "../views/chat/chat-view.ts";
import { Dialogs } from "../views/dialogs.ts";

/** The rows that the conversation keeps above a dialog while the draft still has the keys. */
const DRAFT_ROWS = 4;

export interface PaneOwner extends UiHost {
  notifyIn(pane: Pane, message: string, tone?: Tone): void;
  openFrom(pane: Pane, ...request: Parameters<SessionUi["open"]>): void;
  close(pane: Pane): void;
  refresh(): void;
}

/** One session on the screen: its conversation, with its dialogs under it. */
export class Pane implements Component {
  readonly runner: Runner;
  readonly chat: ChatView;
  readonly dialogs: Dialogs;
  readonly ui: SessionUi;
  #chatRows = 0;
  #mouseInDialog = false;

  constructor(runner: Runner, owner: PaneOwner) {
    const dialogs = new Dialogs(owner, runner);
    const chat = (): ChatView => this.chat;
    this.runner = runner;
    this.dialogs = dialogs;
    this.ui = {
      show: (title, content) => dialogs.show(title, content),
      browse: (view, search) => dialogs.browse(view, search),
      select: (question) => dialogs.select(question),
      selectMany: (question) => dialogs.selectMany(question),
      input: (question) => dialogs.input(question),
      approve: (approval, signal) => dialogs.approve(approval, signal),
      progress: (label, work) => dialogs.progress(label, work),
      notify: (message, tone) => owner.notifyIn(this, message, tone),
      open: (scope, where) => owner.openFrom(this, scope, where),
      close: () => owner.close(this),
      refresh: () => owner.refresh(),
      copy: (text) => owner.copy(text),
      runInTerminal: (command, folder = runner.workspace) => owner.runInTerminal(command, folder),
      get draft(): string {
        return chat().draft;
      },
      set draft(text: string) {
        try {
          chat().draft = text;
        } catch (error) {
          // Text that does not fit must not fail the rewind or the command that offers it.
          if (!(error instanceof UserError)) throw error;
          runner.notify(describeError(error), "warning");
        }
        owner.redraw();
      },
    };
    this.chat = new ChatView(runner, owner, this.ui);
    runner.ui = this.ui;
  }

  get id(): string {
    return this.runner.id;
  }

  get name(): string {
    return sessionLabel(indexRow(this.runner.session, 0));
  }

  get state(): SessionStatus {
    return this.dialogs.waiting ? "waiting" : this.runner.status;
  }

  get working(): boolean {
    return this.state === "running" || this.state === "waiting";
  }

  /** The dialog that takes the whole screen while this pane has the focus. */
  get page(): Component | undefined {
    const { current } = this.dialogs;
    return current?.placement === "screen" ? current.component : undefined;
  }

  render(width: number, height: number, focused: boolean): Drawing {
    const dialog = this.dialogs.current;
    const most = dialog?.passive ? Math.max(height >> 1, height - DRAFT_ROWS) : height;
    const dialogRows = dialog?.placement === "screen" ? height : Math.min(most, dialog?.height(width, most) ?? 0);
    const chatRows = height - dialogRows;
    this.#chatRows = chatRows;
    const chatHasKeys = !dialog || dialog.passive;
    const chat: Drawing = chatRows > 0 ? this.chat.render(width, chatRows, focused && chatHasKeys) : { lines: [] };
    if (!dialog) return chat;
    const { lines, caret } = dialog.component.render(width, dialogRows, focused);
    return {
      lines: [...Array.from({ length: chatRows }, (_, row) => chat.lines[row] ?? BLANK_LINE), ...unbox(lines)],
      caret: chatHasKeys ? chat.caret : caret && { x: caret.x, y: caret.y + chatRows },
    };
  }

  layers(): readonly KeyLayer[] {
    const dialog = this.dialogs.current;
    if (!dialog) return this.chat.layers();
    return dialog.passive ? [...this.chat.layers(), ...dialog.component.layers()] : dialog.component.layers();
  }

  mouse(event: MouseEvent): void {
    if (event.action !== "drag" && event.action !== "release") this.#mouseInDialog = event.y >= this.#chatRows;
    const dialog = this.#mouseInDialog && this.dialogs.current?.component;
    if (dialog) dialog.mouse?.({ ...event, y: event.y - this.#chatRows });
    else this.chat.mouse(event);
  }

  dispose(): void {
    this.dialogs.dispose();
    this.chat.dispose();
    this.runner.ui = undefined;
  }
}
