import { equalHead, equalTail } from "../../../core/equal-ends.ts";
import { plural, t } from "../../../core/i18n.ts";
import type { Point } from "../../component.ts";
import { type Line, span } from "../../text/line.ts";
import { markRanges, type TextRange } from "../../text/marks.ts";
import { ambiguousWidth, fitText, graphemeStart, textWidth } from "../../text/width.ts";
import { rowEnd } from "../../text/wrap.ts";
import { surelyFits } from "../rows.ts";
import type { Draft, Fold } from "./draft.ts";

/** A stretch of the draft that is shown as something else: a fold, a tab or a secret character. */
interface StandIn {
  real: TextRange;
  shown: TextRange;
  fold: boolean;
}

/** A draft as it is shown at one width. It turns offsets into cells and back. */
export class DraftLayout {
  readonly draft: Draft;
  readonly width: number;
  readonly #ambiguousWidth = ambiguousWidth();
  readonly #standIns: StandIn[] = [];
  readonly #rows: TextRange[];
  #shown = "";

  /** Lines that are the same in the `earlier` layout are not wrapped again. */
  constructor(draft: Draft, width: number, secret: boolean, earlier?: DraftLayout) {
    this.draft = draft;
    this.width = width;
    let offset = 0;
    for (const fold of draft.folds) {
      this.#addText(offset, fold.start, secret);
      this.#addStandIn([fold.start, fold.end], foldLabel(fold), true);
      offset = fold.end;
    }
    this.#addText(offset, draft.text.length, secret);
    const wrapsAlike = earlier?.width === width && earlier.#ambiguousWidth === this.#ambiguousWidth;
    this.#rows = wrapsAlike ? this.#rowsAfter(earlier) : this.#rowsOf(0, this.#shown.length);
  }

  get height(): number {
    return this.#rows.length;
  }

  line(y: number): Line {
    const [start, end] = this.#rows[y] ?? [0, 0];
    const labels = this.#standIns.filter(({ fold }) => fold);
    const ranges = labels.map(({ shown }): TextRange => [shown[0] - start, shown[1] - start]);
    return markRanges([span(this.#shown.slice(start, end))], ranges, "code");
  }

  pointOf(offset: number): Point {
    const before = this.#standIns.findLast(({ real }) => real[1] <= offset);
    const shown = before ? before.shown[1] + offset - before.real[1] : offset;
    const y = this.#rows.findLastIndex(([start]) => start <= shown);
    return { x: Math.min(this.width - 1, textWidth(this.#shown.slice(this.#rows[y]?.[0], shown))), y };
  }

  /** The offset nearest to a cell. In a stand-in it is the edge that lies towards `side`. */
  offsetAt({ x, y }: Point, side: "start" | "end" = "start"): number {
    const [start, end] = this.#rows[y] ?? [this.#shown.length, this.#shown.length];
    let shown = start + fitText(this.#shown.slice(start, end), x).end;
    // The end of a wrapped row is the start of the next one.
    if (shown === this.#rows[y + 1]?.[0]) shown = graphemeStart(this.#shown, shown);
    const before = this.#standIns.findLast((standIn) => standIn.shown[0] < shown);
    if (!before) return shown;
    if (shown < before.shown[1]) return before.real[side === "start" ? 0 : 1];
    return before.real[1] + shown - before.shown[1];
  }

  #addText(start: number, end: number, secret: boolean): void {
    let offset = start;
    for (const match of this.draft.text.slice(start, end).matchAll(secret ? /./gsu : /\t/g)) {
      const at = start + match.index;
      this.#shown += this.draft.text.slice(offset, at);
      offset = at + match[0].length;
      this.#addStandIn([at, offset], secret ? "*" : "    ", false);
    }
    this.#shown += this.draft.text.slice(offset, end);
  }

  #addStandIn(real: TextRange, text: string, fold: boolean): void {
    this.#standIns.push({ real, shown: [this.#shown.length, this.#shown.length + text.length], fold });
    this.#shown += text;
  }

  #rowsAfter(earlier: DraftLayout): TextRange[] {
    const shown = this.#shown;
    const texts = [earlier.#shown, shown];
    const head = equalHead(texts);
    const from = head === 0 ? 0 : shown.lastIndexOf("\n", head - 1) + 1;
    const lineEnd = shown.indexOf("\n", shown.length - equalTail(texts, head));
    const to = lineEnd < 0 ? shown.length : lineEnd;
    const growth = shown.length - earlier.#shown.length;
    const before = earlier.#rows.filter((row) => row[0] < from);
    const after = earlier.#rows.filter((row) => row[0] + growth > to);
    return before.concat(
      this.#rowsOf(from, to),
      after.map((row): TextRange => [row[0] + growth, row[1] + growth]),
    );
  }

  /** `from` and `to` are at the edges of lines. */
  #rowsOf(from: number, to: number): TextRange[] {
    // The last column is kept for the cursor.
    const cells = Math.max(2, this.width - 1);
    const rows: TextRange[] = [];
    let offset = from;
    for (const paragraph of this.#shown.slice(from, to).split("\n")) {
      let start = 0;
      do {
        const end = surelyFits(paragraph, cells) ? paragraph.length : rowEnd(paragraph, start, cells);
        rows.push([offset + start, offset + end]);
        start = end;
      } while (start < paragraph.length);
      offset += paragraph.length + 1;
    }
    return rows;
  }
}

function foldLabel({ start, end, lines }: Fold): string {
  return lines > 1
    ? t(`[Pasted ${plural(lines, "line")}]`, `[已粘贴 ${lines} 行]`)
    : t(`[Pasted ${plural(end - start, "character")}]`, `[已粘贴 ${end - start} 个字符]`);
}
