import type { RichLine } from "../../core/plugins/ui-api.ts";
import { glyphs, withOwnMark } from "../theme/glyphs.ts";
import { mixStyles, type Style } from "../theme/styles.ts";
import { fitText, graphemeEnd, textWidth } from "./width.ts";

/** Any text is safe here: control characters are drawn as symbols, and nothing is read as markup. */
export interface Span {
  readonly text: string;
  readonly style?: Style | undefined;
}

/** One row of the screen. Never change a line after it is drawn: the same object again is not painted again. */
export type Line = readonly Span[];

export const BLANK_LINE: Line = [];

export function span(text: string, style?: Style): Span {
  return { text, style };
}

export function spaces(cells: number, style?: Style): Span {
  return span(" ".repeat(Math.max(0, cells)), style);
}

export function lineText(line: Line): string {
  return line.map((part) => part.text).join("");
}

export function lineWidth(line: Line): number {
  return line.reduce((width, part) => width + textWidth(part.text), 0);
}

export function fromRich(line: RichLine): Line {
  if (typeof line === "string") return [span(line)];
  return line.map((part) =>
    typeof part === "string"
      ? span(part)
      : span(withOwnMark(part.text), mixStyles(part.tone, part.bold ? "bold" : undefined)),
  );
}

/** Lays `style` under the styles of the line, such as a background. */
export function underlay(line: Line, style: Style): Line {
  return line.map((part) => span(part.text, mixStyles(style, part.style)));
}

/** Lays `style` over the styles of the line, such as a selection. */
export function highlight(line: Line, style: Style): Line {
  return line.map((part) => span(part.text, mixStyles(part.style, style)));
}

/** The cells from `from` up to `to`. Half of a wide character becomes a space. */
export function sliceLine(line: Line, from: number, to = Number.POSITIVE_INFINITY): Line {
  const slice: Span[] = [];
  let column = 0;
  for (const { text, style } of line) {
    if (column >= to) break;
    const skipped = fitText(text, from - column);
    let start = skipped.end;
    column += skipped.width;
    if (start === text.length) continue;
    if (column < from) {
      start = graphemeEnd(text, start);
      column += 2;
      if (from < to) slice.push(span(" ", style));
    }
    const kept = fitText(text, to - column, start);
    column += kept.width;
    if (kept.end > start) slice.push(span(text.slice(start, kept.end), style));
    if (kept.end < text.length) {
      if (column < to) slice.push(span(" ", style));
      break;
    }
  }
  return slice;
}

/** The line itself if it fits, or else cut and ended with an ellipsis. */
export function truncate(line: Line, width: number): Line {
  if (lineWidth(sliceLine(line, 0, width + 1)) <= width) return line;
  if (width < 1) return BLANK_LINE;
  const kept = sliceLine(line, 0, width - 1);
  return [...kept, span(glyphs.ellipsis, kept.at(-1)?.style)];
}

/** Exactly `width` cells: truncated, or filled with spaces. */
export function pad(line: Line, width: number, fill?: Style): Line {
  const cut = truncate(line, width);
  return [...cut, spaces(width - lineWidth(cut), fill)];
}

/** `left` and `right` at the two edges of `width` cells. `left` gives way. */
export function spread(left: Line, right: Line, width: number): Line {
  const end = truncate(right, width);
  const taken = lineWidth(end);
  if (taken === 0) return pad(left, width);
  return taken === width ? end : [...pad(left, width - taken - 1), spaces(1), ...end];
}

export function centre(line: Line, width: number): Line {
  return [spaces(Math.floor((width - lineWidth(line)) / 2)), ...truncate(line, width)];
}

/** The parts with `separator` between them. */
export function joinLines(parts: readonly Line[], separator: Span): Line {
  return parts.flatMap((part, index) => (index === 0 ? part : [separator, ...part]));
}

export function sameLine(one: Line | undefined, other: Line | undefined): boolean {
  if (one === other) return true;
  if (!one || one.length !== other?.length) return false;
  return one.every((part, index) => part.text === other[index]?.text && part.style === other[index].style);
}
