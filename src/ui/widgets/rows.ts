import { BLANK_LINE, type Line, lineText, lineWidth, type Span, spaces, span } from "../text/line.ts";
import { expandTabs, widthAtMost } from "../text/width.ts";
import { wrap } from "../text/wrap.ts";

/** A line of the screen that knows enough of its source to be copied without its decoration. */
export interface Row {
  readonly line: Line;
  /** The cells at its start that are not text, such as an indent or line numbers. */
  readonly margin: number;
  /** Set if it continues the row above: what stood between them, a space or nothing. */
  readonly joiner?: string | undefined;
}

/** Rows that may be laid out only when they are asked for. An array is one too. */
export interface Rows {
  readonly length: number;
  /** A search asks for `plain` rows, which may lack their colours and the spaces that fill them. */
  at(index: number, look?: "plain"): Row | undefined;
}

export const BLANK_ROW: Row = { line: BLANK_LINE, margin: 0 };

export function row(...line: Span[]): Row {
  return { line, margin: 0 };
}

export function linesOf(rows: Rows, from = 0, to = rows.length): Line[] {
  const length = Math.max(0, Math.min(to, rows.length) - from);
  return Array.from({ length }, (_, index) => rows.at(from + index)?.line ?? BLANK_LINE);
}

/** Splits at the newlines within the spans. */
export function splitLines(line: Line): Line[] {
  let current: Span[] = [];
  const lines = [current];
  for (const { text, style } of line) {
    text.split(/\r?\n/).forEach((piece, index) => {
      if (index > 0) {
        current = [];
        lines.push(current);
      }
      if (piece) current.push(span(piece, style));
    });
  }
  return lines;
}

export function wrapRows(text: Line, width: number): Row[] {
  if (surelyFits(lineText(text), width)) return [{ line: text, margin: 0 }];
  return splitLines(text).flatMap((source): Row[] => {
    const line = source.map((part) => span(expandTabs(part.text), part.style));
    const whole = lineText(line);
    if (surelyFits(whole, width)) return [{ line, margin: 0 }];
    let offset = 0;
    return wrap(line, Math.max(2, width)).map((part, index) => {
      const joiner = index === 0 ? undefined : whole[offset] === " " ? " " : "";
      offset += (joiner?.length ?? 0) + lineText(part).length;
      return { line: part, margin: 0, joiner };
    });
  });
}

export function surelyFits(text: string, width: number): boolean {
  return text.length <= width && widthAtMost(text) <= width && !/[\t\r\n]/.test(text);
}

/** Puts `first` before the first row and `rest`, by default spaces, before the others. Neither is copied. */
export function indentRows(rows: readonly Row[], first: Line, rest?: Line): Row[] {
  return rows.map(indenter(first, rest));
}

/** As `indentRows`, for each row when it is asked for. */
export function withMargin(rows: Rows, first: Line, rest?: Line): Rows {
  return mapRows(rows, indenter(first, rest));
}

function indenter(first: Line, rest: Line = [spaces(lineWidth(first))]): (row: Row, index: number) => Row {
  const cells = lineWidth(first);
  return ({ line, margin, joiner }, index) => ({
    line: [...(index === 0 ? first : rest), ...line],
    margin: margin + cells,
    joiner,
  });
}

export function concatRows(parts: readonly Rows[]): Rows {
  return {
    length: parts.reduce((sum, part) => sum + part.length, 0),
    at(index, look): Row | undefined {
      let within = index;
      for (const part of parts) {
        if (within < part.length) return part.at(within, look);
        within -= part.length;
      }
      return undefined;
    },
  };
}

/** Each row is changed when it is first asked for. */
export function mapRows(rows: Rows, change: (row: Row, index: number) => Row): Rows {
  const changed = new Map<number, Row>();
  return {
    length: rows.length,
    at(index, look): Row | undefined {
      const known = changed.get(index);
      if (known) return known;
      const source = rows.at(index, look);
      const made = source && change(source, index);
      if (made && !look) changed.set(index, made);
      return made;
    },
  };
}
