import type { Row } from "neo-blessed/lib/widgets/screen.js";
import type { Line } from "../text/line.ts";
import { graphemeEnd, graphemeWidth, isNarrow, visibleGrapheme } from "../text/width.ts";
import type { Palette } from "../theme/palette.ts";

/** The text of the cell that the right half of a wide character covers. */
const COVERED = "";

function setCell(row: Row, x: number, attribute: number, text: string): void {
  const cell = row[x];
  if (!cell || (cell[0] === attribute && cell[1] === text)) return;
  cell[0] = attribute;
  cell[1] = text;
  row.dirty = true;
}

/** Fills `width` cells from `left` with a line, clipped or padded. Text has no other way into the cell buffer. */
export function paintLine(row: Row, left: number, width: number, line: Line, palette: Palette): void {
  const right = left + width;
  let x = left;
  for (const { text, style } of line) {
    const attribute = palette.attribute(style);
    if (isNarrow(text)) {
      for (let index = 0; index < text.length && x < right; index++) setCell(row, x++, attribute, text.charAt(index));
      continue;
    }
    for (let start = 0, end = 0; start < text.length && x < right; start = end) {
      end = graphemeEnd(text, start);
      const grapheme = text.slice(start, end);
      const cells = graphemeWidth(grapheme);
      if (cells === 0) continue;
      const fits = x + cells <= right;
      setCell(row, x++, attribute, fits ? visibleGrapheme(grapheme) : " ");
      if (cells === 2 && fits) setCell(row, x++, attribute, COVERED);
    }
  }
  const plain = palette.attribute(undefined);
  while (x < right) setCell(row, x++, plain, " ");
}

/** Blanks what is left of the wide characters that a box from `left` to `right` half covers. */
export function trimHalves(row: Row, left: number, right: number): void {
  const before = row[left - 1];
  if (before && graphemeWidth(before[1]) === 2) setCell(row, left - 1, before[0], " ");
  const after = row[right];
  if (after?.[1] === COVERED) setCell(row, right, after[0], " ");
}

/** The cells that every terminal moves on after this text, or undefined where they differ, as for emoji. */
function certainAdvance(text: string): number | undefined {
  if (text.length > 1) return undefined;
  if (text < "\x7f") return 1;
  return text >= "\u4e00" && text <= "\u9fff" ? 2 : undefined;
}

/** What the terminal shows in one row. Two flat lists take a quarter of the memory of neo-blessed's cells. */
export interface ShownRow {
  attributes: number[];
  texts: string[];
}

export function blankRow(columns: number, attribute: number): Row {
  const row: Row = new Array(columns);
  for (let x = 0; x < columns; x++) row[x] = [attribute, " "];
  return row;
}

export function blankShownRow(columns: number, attribute: number): ShownRow {
  return { attributes: new Array(columns).fill(attribute), texts: new Array(columns).fill(" ") };
}

/** The output that turns the rows on the terminal into the wanted ones, which it then records as shown. */
export function drawChanges(wanted: readonly Row[], shown: readonly ShownRow[], palette: Palette): string {
  let output = "";
  let pen: number | undefined;
  for (const [y, row] of wanted.entries()) {
    const shownRow = shown[y];
    if (!row.dirty || !shownRow) continue;
    row.dirty = false;
    const { attributes, texts } = shownRow;
    let cursorX: number | undefined;
    for (let x = 0; x < row.length; x++) {
      const cell = row[x];
      if (!cell || (cell[0] === attributes[x] && cell[1] === texts[x])) continue;
      const attribute = cell[0];
      const text = cell[1];
      attributes[x] = attribute;
      texts[x] = text;
      if (text === COVERED) continue;
      if (cursorX !== x) output += cursorX === undefined ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`;
      if (attribute !== pen) output += palette.sequence(attribute);
      pen = attribute;
      const advance = certainAdvance(text);
      // A terminal that draws this one cell wide would otherwise keep what was in the second.
      if (advance === undefined && row[x + 1]?.[1] === COVERED) output += `  \x1b[${x + 1}G`;
      output += text;
      cursorX = advance === undefined ? -1 : x + advance;
    }
  }
  return output;
}
