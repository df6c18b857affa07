import type { Runner } from "../../../../core/agent/runner.ts";
import { t } from "../../../../core/i18n.ts";
import type { SessionUi } from "../../../../core/plugins/ui-api.ts";
import type { Drawing, KeyLayer } from "../../../component.ts";
import type { UiHost } from "../../../host.ts";
import { type Line, spaces, span } from "../../../text/line.ts";
import { type Draft, plainDraft } from "../../../widgets/editor/draft.ts";
import { Editor } from "../../../widgets/editor/editor.ts";
import { Completion } from "./completion.ts";
import { DraftKeeper } from "./draft-keeper.ts";
import { HistoryWalk } from "./history.ts";
import { HistorySearch } from "./history-search.ts";

const SIGN = "❯ ";

/** Where the user writes: the editor with its history, completion and sending. */
export class PromptInput {
  readonly editor = new Editor({ multiline: true });
  readonly #runner: Runner;
  readonly #host: UiHost;
  readonly #ui: SessionUi;
  readonly #keeper: DraftKeeper;
  readonly #completion: Completion;
  readonly #whenEmpty = { "chat.slash": (): void => this.editor.type("/") };
  #walk: HistoryWalk | undefined;
  #search: HistorySearch | undefined;
  #lastSent: Draft | undefined;

  constructor(runner: Runner, host: UiHost, ui: SessionUi) {
    this.#runner = runner;
    this.#host = host;
    this.#ui = ui;
    this.#keeper = new DraftKeeper(runner);
    this.#completion = new Completion(this.editor, runner, host);
    this.#show(this.#keeper.recover());
    this.editor.changed.subscribe(() => this.#keeper.save(this.#walk?.setAside ?? this.editor.draft));
    this.editor.changed.subscribe(() => {
      if (!runner.live && /^[^/!]/.test(this.editor.text)) runner.provider.anticipate?.();
    });
  }

  /** Puts text in. What was there can be had back with undo, or from the history. */
  put(text: string): void {
    const { editor } = this;
    if (!text.includes(editor.text)) this.#keeper.remember(editor.draft);
    this.#endWalk();
    if (text === this.#lastSent?.text) editor.replace(0, editor.text.length, this.#lastSent);
    else editor.text = text;
    this.#completion.dismiss();
  }

  render(width: number, maxRows: number, active: boolean): Drawing {
    if (this.#search) return this.#search.render(width);
    this.editor.placeholder = this.#placeholder();
    const { lines, caret } = this.editor.render(width - SIGN.length, maxRows);
    const sign = span(SIGN, !active ? "faint" : this.editor.text.startsWith("!") ? "warning bold" : "accent bold");
    return {
      lines: lines.map((line, y) => [y === 0 ? sign : spaces(SIGN.length), ...line]),
      caret: caret && { x: caret.x + SIGN.length, y: caret.y },
    };
  }

  renderMenu(width: number, maxRows: number): Line[] {
    return this.#search?.renderMenu(width, maxRows) ?? this.#completion.render(width, maxRows);
  }

  clickMenu(y: number): void {
    (this.#search ?? this.#completion).click(y);
  }

  click(x: number, y: number): void {
    if (this.#search) return;
    this.editor.mouse({ kind: "mouse", action: "press", button: "left", x: x - SIGN.length, y });
  }

  /** The layers that come before the editor's, and those of the editor. */
  layers(send: () => unknown): KeyLayer[] {
    if (this.#search) return this.#search.layers();
    const { text } = this.editor;
    const state: KeyLayer = text ? { context: "chat.draft" } : { context: "chat.empty", actions: this.#whenEmpty };
    return [...this.#completion.layers(send), state, ...this.editor.layers()];
  }

  actions(send: () => unknown): KeyLayer["actions"] {
    if (this.#search) return {};
    const { text } = this.editor;
    return {
      "chat.submit": text.trim() !== "" && send,
      "chat.clear": text !== "" && (() => this.#clear()),
      "chat.takeBack": this.#runner.queue.waiting.length > 0 && (() => this.#takeBack()),
      "chat.older": () => this.#recall(1),
      "chat.newer": this.#walk && (() => this.#recall(-1)),
      "chat.history": () => this.#searchHistory(),
      "chat.editor": () => this.#editExternally(),
    };
  }

  /** Slash commands such as /find are among `screenCommands`, since the runner does not know them. */
  async submit(screenCommands: Record<string, (args?: string) => unknown>): Promise<void> {
    const { draft, cursor } = this.editor;
    // The newline of last resort: it works in every terminal.
    if (draft.text[cursor - 1] === "\\" && !draft.folds.some(({ end }) => end === cursor)) {
      return this.editor.replace(cursor - 1, cursor, plainDraft("\n"));
    }
    const isCommand = /^\/\S+ $/.test(draft.text);
    const sent = isCommand && draft.folds.length === 0 ? plainDraft(draft.text.trimEnd()) : draft;
    this.#lastSent = sent;
    this.#endWalk();
    this.#keeper.remember(sent);
    this.editor.reset();
    const [, name, args] = /^\/(\w+)(?: (.*))?$/.exec(sent.text) ?? [];
    const own = Object.entries(screenCommands).find(([id]) => id === name)?.[1];
    await (own ? own(args) : this.#runner.queue.submit(sent.text));
  }

  dispose(): void {
    this.#keeper.close();
  }

  #placeholder(): string {
    if (this.#runner.session.readOnly)
      return t("Read-only. /branch goes on from here", "只读。可用 /branch 从这里继续");
    if (this.#runner.live) return t("Type to queue the next prompt", "此时输入的内容会排队发送");
    return this.#runner.session.head === null ? t("What shall we work on?", "想做点什么？") : "";
  }

  #show(draft: Draft): void {
    this.editor.reset(draft);
    this.#completion.dismiss();
  }

  #clear(): void {
    this.#endWalk();
    this.#keeper.remember(this.editor.draft);
    this.editor.text = "";
  }

  #takeBack(): void {
    const { queue } = this.#runner;
    // In this order, so that prompts which do not fit stay in the queue.
    this.put([...queue.waiting, this.editor.text].filter(Boolean).join("\n"));
    queue.takeBack();
  }

  #recall(by: 1 | -1): void {
    this.#walk ??= new HistoryWalk(this.#keeper.history, this.editor.draft);
    const recalled = this.#walk.step(by, this.editor.draft);
    if (recalled) this.#show(recalled);
    if (!this.#walk.setAside) this.#walk = undefined;
  }

  #endWalk(): void {
    if (this.#walk?.setAside) this.#keeper.remember(this.#walk.setAside);
    this.#walk = undefined;
  }

  #searchHistory(): void {
    this.#search = new HistorySearch(this.#keeper.history.read(), (chosen) => {
      this.#search = undefined;
      if (!chosen) return;
      this.#clear();
      this.#show(chosen);
    });
  }

  async #editExternally(): Promise<void> {
    const { editExternally } = await import("./external-editor.ts");
    const edited = await editExternally(this.editor.text, this.#runner.runtime.options.env, this.#ui);
    if (edited !== this.editor.text) this.editor.text = edited;
    this.#completion.dismiss();
    this.#host.redraw();
  }
}
