import type { Row } from "neo-blessed/lib/widgets/screen.js";
import { type Line, sameLine } from "../text/line.ts";
import { blankShownRow, type ShownRow } from "./cells.ts";

// The terminal moves the rows that it already shows, which takes a fraction of the bytes of drawing them again.

/** The rows from `top` up to `end` move up by `by`, or down if that is negative. */
export interface Scroll {
  top: number;
  end: number;
  by: number;
}

const FEWEST_ROWS = 5;
/** So many of the changed lines are looked for among the old ones. */
const PROBES = 5;
/** The cells of every so many columns are enough to tell whether a scroll pays. */
const COLUMN_STEP = 3;

/** How most lines have moved, if they have. The first of both lists is on row `offset`. */
export function findScroll(
  old: readonly (Line | undefined)[],
  next: readonly Line[],
  offset: number,
): Scroll | undefined {
  const changed = [...old.keys()].filter((y) => next[y] && !sameLine(old[y], next[y]));
  if (changed.length < FEWEST_ROWS) return undefined;
  const distances = new Set<number>();
  const step = Math.ceil(changed.length / PROBES);
  for (const y of changed.filter((_, index) => index % step === 0)) {
    const from = old.findIndex((line) => sameLine(line, next[y]));
    if (from >= 0) distances.add(from - y);
  }
  let best: { by: number; rows: number[] } = { by: 0, rows: [] };
  for (const by of distances) {
    const rows = changed.filter((y) => sameLine(old[y + by], next[y]));
    if (rows.length > best.rows.length) best = { by, rows };
  }
  const { by, rows } = best;
  if (rows.length < FEWEST_ROWS) return undefined;
  return {
    top: offset + Math.min(...rows) + Math.min(by, 0),
    end: offset + Math.max(...rows) + Math.max(by, 0) + 1,
    by,
  };
}

function differences(wanted: readonly Row[], shown: readonly ShownRow[]): number {
  let count = 0;
  for (const [y, row] of wanted.entries()) {
    const texts = shown[y]?.texts ?? [];
    for (let x = 0; x < row.length; x += COLUMN_STEP) if (row[x]?.[1] !== texts[x]) count++;
  }
  return count;
}

/**
 * The output that carries out a scroll, which it then records in `shown`. Whole rows move, and take the panes on either
 * side with them, so there is none unless it leaves less to draw.
 */
export function drawScroll({ top, end, by }: Scroll, wanted: readonly Row[], shown: ShownRow[], plain: number): string {
  const [rows, before] = [wanted.slice(top, end), shown.slice(top, end)];
  if (before.length < end - top) return "";
  const blank = Array.from({ length: Math.abs(by) }, () => blankShownRow(rows[0]?.length ?? 0, plain));
  const after = by > 0 ? [...before.slice(by), ...blank] : [...blank, ...before.slice(0, by)];
  if (differences(rows, after) >= differences(rows, before)) return "";
  shown.splice(top, after.length, ...after);
  for (const row of rows) row.dirty = true;
  return `\x1b[${top + 1};${end}r\x1b[${top + 1}H\x1b[${blank.length}${by > 0 ? "M" : "L"}\x1b[r`;
}
