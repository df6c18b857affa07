import { type Line, lineText, type Span, span } from "./line.ts";
import { expandTabs, graphemeEnd, graphemeWidth, isNarrow } from "./width.ts";

const NEVER_STARTS_A_ROW = new Set("，。、；：！？）】》」』〉〕”’…,.;:!?)]}%");
const NEVER_ENDS_A_ROW = new Set("（【《「『〈〔“‘([{");

/**
 * Where the row of `text` that starts at `start` ends: after a space, beside a wide character where Chinese
 * punctuation allows, or within a word that is longer than the row. One space may hang over the edge.
 */
export function rowEnd(text: string, start: number, width: number): number {
  // The unit after the first that does not fit may be a mark that joins it.
  const ahead = text.slice(start, start + width + 2);
  if (width > 0 && ahead.length > width && isNarrow(ahead)) return start + narrowRowLength(ahead, width);
  let used = 0;
  let lastBreak = start;
  let previous = "";
  let previousCells = 0;
  let indented = true;
  for (let index = start; index < text.length;) {
    const next = graphemeEnd(text, index);
    const grapheme = text.slice(index, next);
    const cells = graphemeWidth(grapheme);
    const besideWide = cells === 2 || previousCells === 2;
    const allowed = besideWide && !NEVER_STARTS_A_ROW.has(grapheme) && !NEVER_ENDS_A_ROW.has(previous);
    if (!indented && (previous === " " || allowed)) lastBreak = index;
    if (used + cells > width) {
      if (grapheme === " " || index === start) return next;
      return lastBreak > start ? lastBreak : index;
    }
    indented &&= grapheme === " ";
    used += cells;
    previous = grapheme;
    previousCells = cells;
    index = next;
  }
  return text.length;
}

/** The same rule where each unit is a cell, so that megabytes of minified code need no walk. */
function narrowRowLength(text: string, width: number): number {
  const space = text.lastIndexOf(" ", width);
  return space === width || space > text.search(/[^ ]|$/) ? space + 1 : width;
}

/** Breaks a line into rows of at most `width` cells, at its newlines too. It stops after `maxRows`. */
export function wrap(line: Line, width: number, maxRows = Number.POSITIVE_INFINITY): Line[] {
  const parts = line.map((part) => (part.text.includes("\t") ? withoutTabs(part) : part));
  const cut = cutter(parts);
  const rows: Line[] = [];
  let offset = 0;
  for (const paragraph of lineText(parts).split("\n")) {
    const text = paragraph.endsWith("\r") ? paragraph.slice(0, -1) : paragraph;
    let start = 0;
    do {
      if (rows.length >= maxRows) return rows;
      const end = rowEnd(text, start, width);
      const hangs =
        text[end - 1] === " " && (end < text.length || rowEnd(`${text.slice(start, -1)}x`, 0, width) < end - start);
      rows.push(cut(offset + start, offset + (hangs ? end - 1 : end)));
      start = end;
    } while (start < text.length);
    offset += paragraph.length + 1;
  }
  return rows;
}

function withoutTabs({ text, style }: Span): Span {
  const lines = text.split("\n").map((line) => expandTabs(line));
  return span(lines.join("\n"), style);
}

/** Takes ranges of characters out of a line. They must come in order, so that the whole pass is linear. */
function cutter(line: Line): (start: number, end: number) => Line {
  let index = 0;
  let offset = 0;
  return (start, end) => {
    const row: Span[] = [];
    for (let part = line[index]; part && offset < end; part = line[++index]) {
      const text = part.text.slice(Math.max(0, start - offset), end - offset);
      if (text) row.push(span(text, part.style));
      if (offset + part.text.length > end) break;
      offset += part.text.length;
    }
    return row;
  };
}
