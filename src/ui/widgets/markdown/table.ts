import type { Links, Tokens } from "marked";
import { BLANK_LINE, type Line, lineWidth, spaces, span } from "../../text/line.ts";
import { glyphs } from "../../theme/glyphs.ts";
import { BLANK_ROW, type Row, row, splitLines, wrapRows } from "../rows.ts";
import { renderInline } from "./inline.ts";

/** Columns are not squeezed below this; the table is shown as one record after another instead. */
const NARROWEST_COLUMN = 6;

export function renderTable(table: Tokens.Table, width: number, links: Links): Row[] {
  const header = table.header.map((cell) => renderInline(cell.text, links, "bold"));
  const body = table.rows.map((cells) => cells.map((cell) => renderInline(cell.text, links)));
  const wanted = header.map((_, column) =>
    [header, ...body]
      .flatMap((cells) => splitLines(cells[column] ?? BLANK_LINE))
      .reduce((widest, line) => Math.max(widest, lineWidth(line)), 2),
  );
  const widths = share(wanted, width - 3 * header.length - 1);
  if (!widths) return records(header, body, width);

  const border = (left: string, middle: string, right: string): Row =>
    row(span(left + widths.map((cells) => glyphs.horizontal.repeat(cells + 2)).join(middle) + right, "border"));
  const divider = border(glyphs.teeRight, glyphs.cross, glyphs.teeLeft);
  const rows = body.map((cells) => tableRow(cells, widths, table.align));
  const wraps = rows.some((lines) => lines.length > 1);
  return [
    border(glyphs.topLeft, glyphs.teeDown, glyphs.topRight),
    ...tableRow(header, widths, table.align),
    ...rows.flatMap((lines, index) => (wraps || index === 0 ? [divider, ...lines] : lines)),
    border(glyphs.bottomLeft, glyphs.teeUp, glyphs.bottomRight),
  ];
}

/** Narrow columns get what they want, and the wide ones split the rest. */
function share(wanted: number[], room: number): number[] | undefined {
  const widths = [...wanted];
  let left = room;
  const narrowFirst = [...wanted.entries()].sort(([, a], [, b]) => a - b);
  for (const [rank, [column, cells]] of narrowFirst.entries()) {
    const given = Math.min(cells, Math.floor(left / (wanted.length - rank)));
    if (given < Math.min(cells, NARROWEST_COLUMN)) return undefined;
    widths[column] = given;
    left -= given;
  }
  return widths;
}

function tableRow(cells: Line[], widths: number[], align: Tokens.Table["align"]): Row[] {
  const wrapped = widths.map((width, column) => wrapRows(cells[column] ?? BLANK_LINE, width));
  const bar = span(glyphs.vertical, "border");
  return Array.from({ length: Math.max(...wrapped.map((rows) => rows.length)) }, (_, y) => {
    const line = widths.flatMap((width, column) => {
      const text = wrapped[column]?.[y]?.line ?? BLANK_LINE;
      const free = width - lineWidth(text);
      const before = align[column] === "right" ? free : align[column] === "center" ? Math.floor(free / 2) : 0;
      return [spaces(before + 1), ...text, spaces(free - before + 1), bar];
    });
    return row(bar, ...line);
  });
}

function records(header: Line[], body: Line[][], width: number): Row[] {
  return body.flatMap((cells, index) => [
    ...(index > 0 ? [BLANK_ROW] : []),
    ...cells.flatMap((cell, column) => wrapRows([...(header[column] ?? BLANK_LINE), span(": "), ...cell], width)),
  ]);
}
