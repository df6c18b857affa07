import { box, rule } from "../../text/box.ts";
import { BLANK_LINE, type Line, spaces, span, truncate } from "../../text/line.ts";
import type { Style } from "../../theme/styles.ts";
import type { Dialog } from "./dialog.ts";

interface Captions {
  title: Line;
  /** Such as the position in a list. */
  status?: string;
  style: Style;
}

export interface Frame {
  /** The columns that it takes on each side. */
  margin: number;
  /** The rows that it takes. The content starts under the first. */
  rows: number;
  draw(lines: readonly Line[], width: number, height: number, captions: Captions): Line[];
}

/** Exactly `length` lines, with blank ones added. */
export function filled(lines: readonly Line[], length: number): Line[] {
  return Array.from({ length: Math.max(0, length) }, (_, row) => lines[row] ?? BLANK_LINE);
}

function statusLine(status: string | undefined): Line {
  return status ? [span(status, "muted")] : BLANK_LINE;
}

/** Over the whole screen a dialog is a box. A pane has a border already, so there a rule is enough. */
export const FRAMES: Record<Dialog["placement"], Frame> = {
  screen: {
    margin: 2,
    rows: 2,
    draw: (lines, width, height, { title, status, style }) =>
      box(filled(lines, height - 2), width, { title, footer: statusLine(status), style }),
  },
  pane: {
    margin: 1,
    rows: 1,
    draw: (lines, width, height, { title, status, style }) => [
      rule(width, style, title, statusLine(status)),
      ...filled(lines, height - 1).map((line) => [spaces(1), ...truncate(line, width - 2)]),
    ],
  },
};
