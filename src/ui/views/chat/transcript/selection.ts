import { highlight, type Line, lineText, sliceLine } from "../../../text/line.ts";
import { fitText, graphemeEnd, textWidth } from "../../../text/width.ts";
import { comparePlaces, type Entries, type Place, type PlacedRow, rowsFrom } from "./viewport.ts";

export interface Cell extends Place {
  x: number;
}

/** Text picked with the mouse. Its ends are tied to rows of the transcript, so it scrolls with them. */
export class Selection {
  readonly anchor: Cell;
  head: Cell;

  constructor(anchor: Cell) {
    this.anchor = anchor;
    this.head = anchor;
  }

  /** The mouse has not moved since it was pressed. */
  get empty(): boolean {
    return this.#direction === 0;
  }

  paint(row: PlacedRow): Line {
    const columns = this.#columns(row);
    if (!columns) return row.line;
    const [from, to] = columns;
    const picked = highlight(sliceLine(row.line, from, to), "selection");
    return [...sliceLine(row.line, 0, from), ...picked, ...sliceLine(row.line, to)];
  }

  /** Without margins, and with the rows of a wrapped line joined again. */
  text(entries: Entries): string {
    const lines: string[] = [];
    for (const row of rowsFrom(entries, this.#ends[0])) {
      const columns = this.#columns(row);
      if (!columns) break;
      const text = lineText(sliceLine(row.line, ...columns)).trimEnd();
      lines.push(row.joiner === undefined || lines.length === 0 ? text : lines.pop() + row.joiner + text);
    }
    return lines.join("\n");
  }

  get #direction(): number {
    return comparePlaces(this.head, this.anchor) || this.head.x - this.anchor.x;
  }

  get #ends(): [Cell, Cell] {
    return this.#direction < 0 ? [this.head, this.anchor] : [this.anchor, this.head];
  }

  /** The picked cells of a row, widened to whole characters. */
  #columns({ place, line, margin }: PlacedRow): [from: number, to: number] | undefined {
    const [start, end] = this.#ends;
    if (this.empty || comparePlaces(place, start) < 0 || comparePlaces(place, end) > 0) return undefined;
    const text = lineText(line);
    const from = Math.max(margin, comparePlaces(place, start) === 0 ? fitText(text, start.x).width : 0);
    const last = comparePlaces(place, end) === 0 ? graphemeEnd(text, fitText(text, end.x).end) : text.length;
    return [from, Math.max(from, textWidth(text.slice(0, last)))];
  }
}
