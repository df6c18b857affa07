import type { Runner } from "../../../../core/agent/runner.ts";
import { describeError } from "../../../../core/errors.ts";
import { t } from "../../../../core/i18n.ts";
import type { SessionUi } from "../../../../core/plugins/ui-api.ts";
import type { SessionNode } from "../../../../core/session/nodes.ts";
import type { LogRecord } from "../../../../core/session/records.ts";
import { type KeyLayer, WHEEL_ROWS } from "../../../component.ts";
import type { UiHost } from "../../../host.ts";
import type { MouseEvent } from "../../../terminal/events.ts";
import { type Line, lineText, spaces, span } from "../../../text/line.ts";
import { glyphs } from "../../../theme/glyphs.ts";
import { Conversation } from "./conversation.ts";
import { replyText, sourceOf } from "./node-rows.ts";
import type { Notice } from "./notices.ts";
import { TranscriptSearch } from "./search.ts";
import { type Cell, Selection } from "./selection.ts";
import { type PlacedRow, Viewport } from "./viewport.ts";
import { Welcome } from "./welcome.ts";

const GUTTER = spaces(1);

function isCut(node: SessionNode | undefined): boolean {
  return node?.kind === "result" && node.body.output !== undefined;
}

/** The conversation above the input: scrolling, folding, searching, picking a message, and selecting text. */
export class Transcript {
  /** While it is open, it has the keys and the input's place. */
  search: TranscriptSearch | undefined;
  readonly #runner: Runner;
  readonly #host: UiHost;
  readonly #ui: SessionUi;
  readonly #conversation: Conversation;
  readonly #viewport: Viewport;
  /** The same Line for the same row, so that the screen does not paint it again. */
  readonly #indented = new WeakMap<Line, Line>();
  readonly #welcome = new Welcome();
  #shown: PlacedRow[] = [];
  #welcomeRows = 0;
  #selection: Selection | undefined;
  /** The entry that the keys act on, in place of the input. */
  #picked: number | undefined;

  constructor(runner: Runner, host: UiHost, ui: SessionUi) {
    this.#runner = runner;
    this.#host = host;
    this.#ui = ui;
    this.#conversation = new Conversation(runner, () => host.spinner());
    this.#viewport = new Viewport(this.#conversation);
  }

  get following(): boolean {
    return this.#viewport.following;
  }

  get picking(): boolean {
    return this.#picked !== undefined;
  }

  /** Back to the end, with the keys in the input. */
  follow(): void {
    this.#viewport.follow();
    this.release();
  }

  /** Gives the keys back to the input. */
  release(): void {
    this.search = undefined;
    this.#picked = undefined;
    this.#selection = undefined;
  }

  logged(record: LogRecord): void {
    if (record.type === "node") this.#conversation.logged(record);
    else if (record.type === "head" || ("head" in record && record.head)) {
      this.#conversation.notices.clear(this.#runner.session.head);
      this.follow();
    }
  }

  notify(notice: Notice): void {
    this.#conversation.notices.add(this.#runner.session.head, notice);
  }

  render(width: number, height: number): Line[] {
    const inner = Math.max(8, width - 2);
    this.#viewport.height = Math.max(1, height);
    if (inner === this.#conversation.width) this.#conversation.prepare(inner);
    else {
      this.#viewport.relayOut(() => this.#conversation.prepare(inner));
      this.#selection = undefined;
    }
    this.search?.update();
    const onlyWatched = this.following && !this.search && !this.picking && !this.#selection;
    const visible = (): PlacedRow[] => this.#viewport.visible();
    this.#shown = onlyWatched ? this.#conversation.atEnd(this.#viewport.height, visible) : visible();
    const lines = (this.search?.paint(this.#shown) ?? this.#shown).map((row) => this.#withGutter(row));
    // Until there is a conversation, notices stand under the welcome.
    const empty = !this.#runner.live && this.#conversation.path.prompts === 0;
    this.#welcomeRows = empty ? Math.max(0, height - lines.length) : 0;
    return empty ? [...this.#welcome.render(this.#runner, this.#host, width, this.#welcomeRows), ...lines] : lines;
  }

  /** The layers that come before the input's, while a search is open or a message is picked. */
  modalLayers(input: Pick<KeyLayer, "type" | "paste">): KeyLayer[] | undefined {
    if (this.search) return this.search.layers(() => this.release());
    const entry = this.#picked;
    if (entry === undefined) return undefined;
    const node = this.#conversation.path.at(entry);
    const source = node ? sourceOf(node) : (this.#runner.live?.text ?? "");
    const actions = {
      "message.previous": () => this.#pick(this.#conversation.neighbour(entry, -1) ?? entry),
      "message.next": () => this.#pick(this.#conversation.neighbour(entry, 1)),
      "message.toggle": () => this.#toggle(entry),
      "message.copy": source !== "" && (() => this.#ui.copy(source)),
      "message.copyCode": /```|~~~/.test(source) && (() => this.#copyPart(source, "code")),
      "message.output": isCut(node) && (() => this.#showOutput(node)),
      "message.leave": () => this.release(),
    };
    return [{ context: "message", actions, ...input }];
  }

  actions(): KeyLayer["actions"] {
    const viewport = this.#viewport;
    const conversation = this.#conversation;
    const page = Math.max(1, viewport.height - 2);
    const started = this.#shown.length > 0;
    return {
      "chat.pageUp": () => viewport.scroll(-page),
      "chat.pageDown": () => viewport.scroll(page),
      "chat.top": () => viewport.show({ entry: 0, row: 0 }),
      "chat.bottom": !viewport.following && (() => this.follow()),
      "chat.previousPrompt": () => this.#toPrompt(-1),
      "chat.nextPrompt": () => this.#toPrompt(1),
      "chat.expand": started && (() => viewport.relayOut(() => conversation.toggleAll())),
      "chat.pick":
        started && (() => this.#pick(conversation.neighbour((this.#shown.at(-1)?.place.entry ?? 0) + 1, -1))),
      ...this.commands(),
    };
  }

  /** The actions that are slash commands too. */
  commands(): Record<string, (args?: string) => unknown> {
    return {
      find: (query = "") => {
        this.release();
        this.search = new TranscriptSearch(this.#conversation, this.#viewport, query);
      },
      copy: () => this.#copyLastReply(),
      output: () => this.#showOutput(this.#conversation.path.findLast(isCut)),
    };
  }

  mouse({ action, button, x, y: screenY }: MouseEvent): void {
    const y = screenY - this.#welcomeRows;
    if (action === "wheelUp" || action === "wheelDown") {
      this.#viewport.scroll(action === "wheelUp" ? -WHEEL_ROWS : WHEEL_ROWS);
    } else if (action === "press") {
      // The same rows, with the numbers that they have in the whole of their entries.
      this.#shown = this.#viewport.visible();
      const cell = button === "left" && y >= 0 && y < this.#shown.length ? this.#cellAt(x, y) : undefined;
      this.#selection = cell && new Selection(cell);
    } else if (this.#selection && action === "drag") {
      if (y < 0 || y >= this.#viewport.height) this.#viewport.scroll(Math.sign(y));
      this.#selection.head = this.#cellAt(x, y) ?? this.#selection.head;
    } else if (this.#selection?.empty) {
      this.#click(this.#selection.anchor);
    } else if (this.#selection) {
      const text = this.#selection.text(this.#conversation);
      if (text.trim()) this.#ui.copy(text).catch((error: unknown) => this.#ui.notify(describeError(error), "error"));
    }
  }

  #withGutter(row: PlacedRow): Line {
    const line = this.#selection?.paint(row) ?? row.line;
    if (row.place.entry === this.#picked && row.place.row >= this.#firstRow(this.#picked)) {
      return [span(glyphs.bar, "accent"), ...line];
    }
    return this.#indented.getOrInsertComputed(line, () => [GUTTER, ...line]);
  }

  #firstRow(entry: number): number {
    return this.#conversation.rows(entry).length - this.#conversation.content(entry).length;
  }

  #cellAt(x: number, y: number): Cell | undefined {
    const row = this.#shown[Math.max(0, Math.min(y, this.#shown.length - 1))];
    return row && { ...row.place, x: y >= this.#shown.length ? this.#conversation.width : Math.max(0, x - 1) };
  }

  /** A folded entry opens wherever it is clicked, but for the text of a reply. An open one closes at its first row. */
  #click({ entry, row }: Cell): void {
    const conversation = this.#conversation;
    const isReply = (conversation.path.at(entry)?.kind ?? "reply") === "reply";
    const onText = lineText(conversation.rows(entry).at(row)?.line ?? []) !== "";
    const opens = onText && row >= this.#firstRow(entry) && !isReply && !conversation.isOpen(entry);
    if (opens || row === this.#firstRow(entry)) this.#toggle(entry);
    this.#selection = undefined;
  }

  #toggle(entry: number): void {
    this.#viewport.hold();
    this.#conversation.toggle(entry);
    if (this.#viewport.top.entry === entry) this.#viewport.show({ entry, row: 0 });
  }

  #pick(entry: number | undefined): void {
    this.release();
    this.#picked = entry;
    if (entry === undefined) this.#viewport.follow();
    else this.#viewport.reveal({ entry, row: this.#firstRow(entry) });
  }

  #toPrompt(by: 1 | -1): void {
    const { path } = this.#conversation;
    const { top } = this.#viewport;
    const below = top.entry < path.length && top.row > this.#firstRow(top.entry);
    let entry = by < 0 && below ? top.entry : top.entry + by;
    while (entry >= 0 && entry < path.length && path.at(entry)?.kind !== "prompt") entry += by;
    if (entry >= path.length) this.#viewport.follow();
    else if (entry >= 0) this.#viewport.show({ entry, row: this.#firstRow(entry) });
  }

  async #copyLastReply(): Promise<void> {
    const reply = this.#conversation.path.findLast((node) => node.kind === "reply" && replyText(node).text !== "");
    if (reply) await this.#copyPart(sourceOf(reply), "any");
    else this.#ui.notify(t("There is no reply to copy yet.", "还没有可复制的回复。"));
  }

  async #showOutput(node: SessionNode | undefined): Promise<void> {
    if (node?.kind !== "result" || !node.body.output) {
      return this.#ui.notify(t("No output in this conversation was cut.", "当前对话中没有被截断的输出。"));
    }
    const { showOutput } = await import("./output.ts");
    await showOutput(this.#runner, this.#ui, node, node.body.output);
  }

  async #copyPart(source: string, wanted: "code" | "any"): Promise<void> {
    const { copyPart } = await import("./copy.ts");
    await copyPart(source, wanted, this.#ui);
  }
}
