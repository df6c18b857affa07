import { glyphs } from "../theme/glyphs.ts";
import type { Style } from "../theme/styles.ts";
import { BLANK_LINE, type Line, lineWidth, pad, sliceLine, spaces, span, truncate } from "./line.ts";

/** A horizontal rule of `width` cells with a label near each end. */
export function rule(width: number, style: Style, left: Line = BLANK_LINE, right: Line = BLANK_LINE): Line {
  const dash = span(glyphs.horizontal, style);
  const label = (line: Line, room: number): Line =>
    line.length > 0 && room > 4 ? [spaces(1), ...truncate(line, room - 3), spaces(1)] : BLANK_LINE;
  const end = label(right, left.length > 0 ? Math.max(width >> 1, width - lineWidth(left) - 5) : width - 1);
  const start = label(left, width - lineWidth(end) - 1);
  const between = width - lineWidth(start) - lineWidth(end) - 2;
  if (between < 0) return [span(glyphs.horizontal.repeat(Math.max(0, width)), style)];
  return [dash, ...start, span(glyphs.horizontal.repeat(between), style), ...end, dash];
}

/** Draws a border around `lines`, with a space inside it: they have `width - 4` cells and start at column 2. */
export function box(
  lines: readonly Line[],
  width: number,
  { title, footer, style = "border" }: { title?: Line; footer?: Line; style?: Style } = {},
): Line[] {
  const side = span(glyphs.vertical, style);
  return [
    [span(glyphs.topLeft, style), ...rule(width - 2, style, title), span(glyphs.topRight, style)],
    ...lines.map((line) => [side, spaces(1), ...pad(line, width - 4), spaces(1), side]),
    [span(glyphs.bottomLeft, style), ...rule(width - 2, style, BLANK_LINE, footer), span(glyphs.bottomRight, style)],
  ];
}

/** Turns boxes that span a pane into sections of it, so that no border runs beside the pane's own. Nothing moves. */
export function unbox(lines: readonly Line[]): readonly Line[] {
  const sideBySide = lines.some((line) => line.slice(1, -1).some(({ text }) => text === glyphs.topLeft));
  if (sideBySide) return lines;
  let open = false;
  return lines.map((line) => {
    const [first, last] = [line[0], line.at(-1)];
    const middle = line.slice(1, -1);
    if (open && first?.text === glyphs.vertical && last?.text === glyphs.vertical) {
      return [spaces(1), ...middle, spaces(1)];
    }
    if (first?.text !== (open ? glyphs.bottomLeft : glyphs.topLeft)) return line;
    open = !open;
    const dash = span(glyphs.horizontal, first.style);
    if (open) return [dash, ...middle, dash];
    // Of the bottom edge only the footer stays.
    return [spaces(1), ...middle.map((part) => (part.style === first.style ? spaces(part.text.length) : part))];
  });
}

/** `base` with the rows of `top` laid over it, starting at column `x` of row `y`. */
export function overlay(base: readonly Line[], top: readonly Line[], x: number, y: number): Line[] {
  return Array.from({ length: Math.max(base.length, y + top.length) }, (_, row) => {
    const under = base[row] ?? BLANK_LINE;
    const over = top[row - y];
    return over ? [...pad(sliceLine(under, 0, x), x), ...over, ...sliceLine(under, x + lineWidth(over))] : under;
  });
}
