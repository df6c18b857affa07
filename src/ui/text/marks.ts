import { mixStyles, type Style } from "../theme/styles.ts";
import { type Line, type Span, span } from "./line.ts";

/** Offsets into the text of a line, the end excluded. */
export type TextRange = readonly [start: number, end: number];

/** Lays `style` over ranges of characters, which must be in order and apart. */
export function markRanges(line: Line, ranges: readonly TextRange[], style: Style): Line {
  if (ranges.length === 0) return line;
  const marked: Span[] = [];
  let offset = 0;
  for (const part of line) {
    let taken = 0;
    const take = (upTo: number, look: Style | undefined): void => {
      const end = Math.min(part.text.length, upTo - offset);
      if (end <= taken) return;
      marked.push(span(part.text.slice(taken, end), look));
      taken = end;
    };
    for (const [start, end] of ranges) {
      take(start, part.style);
      take(end, mixStyles(part.style, style));
    }
    take(Number.POSITIVE_INFINITY, part.style);
    offset += part.text.length;
  }
  return marked;
}
