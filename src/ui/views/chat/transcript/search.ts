import { t } from "../../../../core/i18n.ts";
import type { Drawing, KeyLayer } from "../../../component.ts";
import { lineText } from "../../../text/line.ts";
import { markRanges, type TextRange } from "../../../text/marks.ts";
import { Editor } from "../../../widgets/editor/editor.ts";
import type { Row, Rows } from "../../../widgets/rows.ts";
import { patternFor, searchField } from "../../search-field.ts";
import type { Conversation } from "./conversation.ts";
import { searchableText } from "./node-rows.ts";
import { comparePlaces, type Place, type PlacedRow, type Viewport } from "./viewport.ts";

/** Finds text in the whole conversation, newest first, and opens what hides it. */
export class TranscriptSearch {
  readonly #field = new Editor();
  readonly #conversation: Conversation;
  readonly #viewport: Viewport;
  /** The entries that hold the text, newest first; undefined until the next frame after the text changes. */
  #entries: number[] | undefined = [];
  #current: Place | undefined;
  /** The entry that was opened only to show the current match. */
  #opened: number | undefined;

  constructor(conversation: Conversation, viewport: Viewport, query: string) {
    this.#conversation = conversation;
    this.#viewport = viewport;
    this.#field.changed.subscribe(() => {
      this.#entries = undefined;
    });
    this.#field.paste(query);
  }

  /** Catches up with what was typed, and gives the entries that hold it. */
  update(): number[] {
    if (this.#entries) return this.#entries;
    const pattern = patternFor(this.#field.text);
    const path = this.#field.text ? this.#conversation.path.all : [];
    this.#entries = path
      .flatMap((node, entry) => (searchableText(node).some((text) => text.search(pattern) >= 0) ? [entry] : []))
      .reverse();
    this.#enter(this.#entries[0], -1);
    return this.#entries;
  }

  render(width: number): Drawing {
    const entries = this.update();
    const position = `${entries.indexOf(this.#current?.entry ?? -1) + 1}/${entries.length}`;
    const found = entries.length > 0 ? t(`message ${position}`, `第 ${position} 条消息`) : t("no match", "无匹配");
    return searchField(this.#field, t("Find", "查找"), this.#field.text && found, width);
  }

  /** Marks the matches. Those of the current row stand out by more than colour. */
  paint(rows: readonly PlacedRow[]): PlacedRow[] {
    const ranges = matchesIn(rows, patternFor(this.#field.text), "all");
    return rows.map((row, y) => {
      const current = this.#current && comparePlaces(row.place, this.#current) === 0;
      return {
        ...row,
        line: markRanges(row.line, ranges.get(y) ?? [], current ? "match bold underline" : "selection"),
      };
    });
  }

  layers(close: () => void): KeyLayer[] {
    const actions = { "find.older": () => this.#step(-1), "find.newer": () => this.#step(1), "find.close": close };
    return [{ context: "find", actions }, ...this.#field.layers()];
  }

  #step(by: 1 | -1): void {
    const entries = this.update();
    if (!this.#current) return;
    const { entry, row: from } = this.#current;
    const rows = this.#matchingRows(entry);
    const row = by > 0 ? rows.find((other) => other > from) : rows.findLast((other) => other < from);
    if (row !== undefined) this.#show({ entry, row });
    else this.#enter(entries.at((entries.indexOf(entry) - by) % entries.length), by);
  }

  #enter(entry: number | undefined, by: 1 | -1): void {
    const conversation = this.#conversation;
    if (this.#opened !== undefined && conversation.isOpen(this.#opened)) conversation.toggle(this.#opened);
    this.#opened = undefined;
    this.#current = undefined;
    if (entry === undefined) return;
    let rows = this.#matchingRows(entry);
    if (!conversation.isOpen(entry)) {
      const folded = conversation.rows(entry).length;
      conversation.toggle(entry);
      const opened = conversation.rows(entry).length === folded ? rows : this.#matchingRows(entry);
      if (opened.length > rows.length) [rows, this.#opened] = [opened, entry];
      else conversation.toggle(entry);
    }
    // The source can match where the screen does not, as with Markdown's own signs.
    this.#show({ entry, row: rows.at(by > 0 ? 0 : -1) ?? 0 });
  }

  #show(place: Place): void {
    this.#current = place;
    this.#viewport.reveal(place);
  }

  #matchingRows(entry: number): number[] {
    return [...matchesIn(this.#conversation.rows(entry), patternFor(this.#field.text), "first").keys()];
  }
}

/** The matches of each row, found in whole lines so that wrapping does not hide one. */
function matchesIn(rows: Rows, pattern: RegExp, wanted: "all" | "first"): Map<number, TextRange[]> {
  const found = new Map<number, TextRange[]>();
  let text = "";
  const pieces: { start: number; end: number; margin: number }[] = [];
  for (let y = 0; y < rows.length; y++) {
    const { line, margin, joiner = "\n" }: Row = rows.at(y, "plain") ?? { line: [], margin: 0 };
    const own = lineText(line).slice(margin).trimEnd();
    const start = text.length + joiner.length;
    text += joiner + own;
    pieces.push({ start, end: text.length, margin });
  }
  let first = 0;
  for (let match = pattern.exec(text); match?.[0]; match = pattern.exec(text)) {
    const [from, to] = [match.index, pattern.lastIndex];
    while ((pieces[first]?.end ?? to) <= from) first++;
    for (let y = first, piece = pieces[y]; piece && piece.start < to; piece = pieces[++y]) {
      const shift = piece.margin - piece.start;
      found.getOrInsert(y, []).push([Math.max(from, piece.start) + shift, to + shift]);
    }
    if (wanted === "first") pattern.lastIndex = Math.max(to, pieces[first]?.end ?? to);
  }
  return found;
}
