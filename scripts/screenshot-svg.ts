import type { IBufferCell } from "@xterm/headless";
import type { VirtualScreen } from "../test/support/virtual-screen.ts";

const CELL = { width: 9, height: 19, baseline: 14 };
const MARGIN = 14;
const PAPER = "#16181e";
const INK = "#d7dce4";
const FONTS =
  "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono','PingFang SC','Microsoft YaHei','Noto Sans CJK SC',monospace";

/** Borders are drawn as lines from a cell's centre, since a font's would leave gaps between rows. */
const [LEFT, RIGHT, UP, DOWN] = ["h-4.5m4.5 0", "h4.5m-4.5 0", "v-9.5m0 9.5", "v9.5m0-9.5"];
const STROKES: Readonly<Record<string, string>> = {
  "─": LEFT + RIGHT,
  "│": UP + DOWN,
  "├": UP + DOWN + RIGHT,
  "┤": UP + DOWN + LEFT,
  "┬": LEFT + RIGHT + DOWN,
  "┴": LEFT + RIGHT + UP,
  "┼": LEFT + RIGHT + UP + DOWN,
  "└": UP + RIGHT,
  "╭": "m0 9.5v-5q0-4.5 4.5-4.5",
  "╮": "m0 9.5v-5q0-4.5-4.5-4.5",
  "╰": "m0-9.5v5q0 4.5 4.5 4.5",
  "╯": "m0-9.5v5q0 4.5-4.5 4.5",
};

interface Run {
  x: number;
  cells: number;
  text: string;
  looks: string;
}

function hex(colour: number): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

function inkOf(cell: IBufferCell): string {
  return cell.isFgRGB() ? hex(cell.getFgColor()) : INK;
}

/** Neighbouring cells of one row that look alike and that `joins` accepts. A cell without looks is passed over. */
function runs(
  screen: VirtualScreen,
  y: number,
  looksOf: (cell: IBufferCell) => string | undefined,
  joins: (text: string) => boolean = () => true,
): Run[] {
  const found: Run[] = [];
  for (let x = 0; x < screen.xterm.cols; x++) {
    const cell = screen.cell(x, y);
    const looks = cell?.getWidth() ? looksOf(cell) : undefined;
    if (!cell || looks === undefined) continue;
    const last = found.at(-1);
    if (last?.looks === looks && last.x + last.cells === x && joins(last.text + cell.getChars())) {
      last.text += cell.getChars();
      last.cells += cell.getWidth();
    } else found.push({ x, cells: cell.getWidth(), text: cell.getChars(), looks });
  }
  return found;
}

function backgrounds(screen: VirtualScreen, y: number): string[] {
  return runs(screen, y, (cell) => (cell.isBgRGB() ? hex(cell.getBgColor()) : undefined)).map(
    ({ x, cells, looks }) =>
      `<rect x="${x * CELL.width}" y="${y * CELL.height}" width="${cells * CELL.width}" height="${CELL.height}" fill="${looks}"/>`,
  );
}

function borders(screen: VirtualScreen, y: number): string[] {
  const isBorder = (cell: IBufferCell): string | undefined => (STROKES[cell.getChars()] ? inkOf(cell) : undefined);
  return runs(screen, y, isBorder, (text) => /^─+$/.test(text)).map(({ x, cells, text, looks }) => {
    const stroke = cells > 1 ? `m-4.5 0h${cells * CELL.width}` : STROKES[text];
    return `<path d="M${(x + 0.5) * CELL.width} ${(y + 0.5) * CELL.height}${stroke}" stroke="${looks}"/>`;
  });
}

/** Each word and each other symbol is put in its own cells, so that the columns hold in any font. */
function words(screen: VirtualScreen, y: number): string[] {
  const looksOf = (cell: IBufferCell): string | undefined => {
    if (!cell.getChars().trim() || STROKES[cell.getChars()]) return undefined;
    return `fill="${inkOf(cell)}"${cell.isBold() ? ' font-weight="bold"' : ""}${cell.isItalic() ? ' font-style="italic"' : ""}`;
  };
  return runs(screen, y, looksOf, (text) => /^[!-~]+$/.test(text)).map(({ x, cells, text, looks }) => {
    const size = text.length > 1 ? ` textLength="${cells * CELL.width}"` : cells > 1 ? ' font-size="17"' : "";
    const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    return `<text x="${x * CELL.width}" y="${y * CELL.height + CELL.baseline}" ${looks}${size}>${escaped}</text>`;
  });
}

/** The cells of a truecolor screen, as a picture. */
export function toSvg(screen: VirtualScreen, title: string): string {
  const { cols, rows } = screen.xterm;
  const [width, height] = [cols * CELL.width + 2 * MARGIN, rows * CELL.height + 2 * MARGIN];
  const layer = (draw: typeof words): string =>
    Array.from({ length: rows }, (_, y) => draw(screen, y).join(""))
      .filter(Boolean)
      .join("\n");
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img">
<title>${title}</title>
<rect width="${width}" height="${height}" rx="10" fill="${PAPER}"/>
<g transform="translate(${MARGIN} ${MARGIN})" font-family="${FONTS}" font-size="15">
<g shape-rendering="crispEdges">${layer(backgrounds)}</g>
<g fill="none" stroke-width="1.2">${layer(borders)}</g>
${layer(words)}
</g>
</svg>
`;
}
