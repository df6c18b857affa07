import "neo-blessed/lib/widgets/node.js";
import { EventEmitter } from "node:events";
import Box from "neo-blessed/lib/widgets/box.js";
import BlessedScreen from "neo-blessed/lib/widgets/screen.js";
import type { Point } from "../component.ts";
import type { Rect } from "../layout/tree.ts";
import { rule } from "../text/box.ts";
import { BLANK_LINE, type Line, sameLine, span } from "../text/line.ts";
import { glyphs } from "../theme/glyphs.ts";
import { Palette } from "../theme/palette.ts";
import type { Style } from "../theme/styles.ts";
import { blankRow, blankShownRow, drawChanges, paintLine, type ShownRow, trimHalves } from "./cells.ts";
import { drawScroll, findScroll, type Scroll } from "./scroll.ts";
import type { Size } from "./terminal.ts";

export interface Border {
  style: Style;
  title: Line;
  /** At the right of the top edge. */
  badge?: Line;
  /** At the right of the bottom edge. */
  footer?: Line;
}

/** A rectangle of a frame. Later ones lie over earlier ones. */
export interface Surface {
  area: Rect;
  border?: Border | undefined;
  lines: readonly Line[];
}

/** What is left of `area` within a border. */
export function inside({ x, y, width, height }: Rect): Rect {
  return { x: x + 1, y: y + 1, width: Math.max(0, width - 2), height: Math.max(0, height - 2) };
}

/**
 * Stands where neo-blessed expects its Program, whose terminfo reader and input parser are wrong for today's
 * terminals. The screen needs only its size from it.
 */
class SizeOnlyProgram extends EventEmitter {
  cols = 0;
  rows = 0;
  readonly isAlt = true;
  readonly options = {};
  readonly tput = { unicode: true };
  readonly setupTput = (): undefined => undefined;
  readonly clear = (): undefined => undefined;
}

interface Element {
  box: Box;
  surface: Surface;
  /** The lines that its cells hold now, by row of the box. */
  painted: (Line | undefined)[];
  border?: Border;
}

/**
 * neo-blessed keeps the element tree, its geometry and borders, and the cell buffer. Text is painted into the cells
 * and drawn from them here, since its own routines miscount emoji, cut colours and resend every wide character.
 */
export class Screen {
  readonly #program = new SizeOnlyProgram();
  readonly #screen: BlessedScreen;
  #palette = new Palette({}, 1);
  #elements: Element[] = [];
  #shown: ShownRow[] = [];
  #arrangement = "";
  #output = "";
  #caret: string | undefined;

  /** It has no cells until `reset` gives it a size. */
  constructor() {
    // The Terminal deals with signals and crashes.
    BlessedScreen._bound = true;
    this.#screen = new BlessedScreen({ program: this.#program });
    this.#screen.draw = () => {
      this.#output += drawChanges(this.#screen.lines, this.#shown, this.#palette);
    };
  }

  /** Forgets what the terminal shows, so that the next frame clears it and draws everything. */
  reset({ columns, rows }: Size, palette: Palette): void {
    this.#palette = palette;
    this.#program.cols = columns;
    this.#program.rows = rows;
    const plain = palette.attribute(undefined);
    this.#screen.dattr = plain;
    this.#screen.lines = Array.from({ length: rows }, () => blankRow(columns, plain));
    this.#shown = Array.from({ length: rows }, () => blankShownRow(columns, plain));
    this.#arrangement = "";
    this.#output = "\x1b[m\x1b[2J";
    this.#caret = undefined;
  }

  /** The output that shows this frame: nothing at all if it is the last one again. */
  frame(surfaces: readonly Surface[], caret: Point | undefined): string {
    const arrangement = surfaces.map(({ area, border }) => `${Object.values(area)} ${border?.style}`).join();
    if (arrangement === this.#arrangement) this.#update(surfaces);
    else this.#arrange(surfaces);
    this.#arrangement = arrangement;

    const cells = this.#output;
    const cursor = caret ? `\x1b[${caret.y + 1};${caret.x + 1}H\x1b[?25h` : "";
    if (!cells && cursor === this.#caret) return "";
    this.#output = "";
    this.#caret = cursor;
    return `\x1b[?2026h\x1b[?25l${cells}\x1b[m${cursor}\x1b[?2026l`;
  }

  #arrange(surfaces: readonly Surface[]): void {
    for (const { box } of this.#elements) box.detach();
    this.#screen.clearRegion(0, this.#program.cols, 0, this.#program.rows);
    this.#elements = surfaces.map((surface) => this.#createElement(surface));
    this.#screen.render();
  }

  #update(surfaces: readonly Surface[]): void {
    const touched: Rect[] = [];
    const scrolls: Scroll[] = [];
    for (const [index, element] of this.#elements.entries()) {
      element.surface = surfaces[index] ?? element.surface;
      const { area } = element.surface;
      // Rows painted below this element may have run through it.
      if (touched.some((below) => overlap(below, area))) {
        this.#arrange(surfaces);
        return;
      }
      const edge = element.box.itop;
      const scroll = findScroll(element.painted.slice(edge, area.height - edge), element.surface.lines, area.y + edge);
      if (scroll) scrolls.push(scroll);
      if (this.#paint(element)) touched.push(area);
    }
    const plain = this.#palette.attribute(undefined);
    for (const scroll of scrolls) this.#output += drawScroll(scroll, this.#screen.lines, this.#shown, plain);
    this.#screen.draw();
  }

  #createElement(surface: Surface): Element {
    const { area, border } = surface;
    const box = new Box({
      screen: this.#screen,
      left: area.x,
      top: area.y,
      width: area.width,
      height: area.height,
      border: border && (glyphs.vertical === "│" ? { type: "line" } : { type: "bg", ch: glyphs.vertical }),
    });
    box.sattr = (style) => this.#palette.attribute(style === box.style.border ? border?.style : undefined);
    const element: Element = { box, surface, painted: [] };
    box.on("render", () => {
      this.#paint(element);
      for (const row of this.#screen.lines.slice(area.y, area.y + area.height)) {
        trimHalves(row, area.x, area.x + area.width);
      }
    });
    this.#screen.append(box);
    return element;
  }

  /** Paints the rows that differ from last time, and says whether there were any. */
  #paint(element: Element): boolean {
    const { box, surface, painted } = element;
    const { aleft, atop, width, height, ileft, itop, iwidth, iheight } = box;
    let changed = false;
    const paint = (y: number, left: number, cells: number, line: Line): void => {
      const row = this.#screen.lines[atop + y];
      if (!row || sameLine(painted[y], line)) return;
      paintLine(row, aleft + left, cells, line, this.#palette);
      painted[y] = line;
      changed = true;
    };
    for (let y = 0; y < height - iheight; y++) {
      const line = surface.lines[y] ?? BLANK_LINE;
      const wasRule = isRule(painted[itop + y]);
      paint(itop + y, ileft, width - iwidth, line);
      const row = this.#screen.lines[atop + itop + y];
      if (!row || !surface.border || wasRule === isRule(line)) continue;
      // A rule across the whole box joins its sides.
      const [left, right] = wasRule ? [glyphs.vertical, glyphs.vertical] : [glyphs.teeRight, glyphs.teeLeft];
      paintLine(row, aleft, 1, [span(left, surface.border.style)], this.#palette);
      paintLine(row, aleft + width - 1, 1, [span(right, surface.border.style)], this.#palette);
    }
    if (surface.border && !sameCaptions(element.border, surface.border)) {
      element.border = surface.border;
      const { style, title, badge, footer } = surface.border;
      const edge = (from: string, middle: Line, to: string): Line => [span(from, style), ...middle, span(to, style)];
      paint(0, 0, width, edge(glyphs.topLeft, rule(width - 2, style, title, badge), glyphs.topRight));
      paint(height - 1, 0, width, edge(glyphs.bottomLeft, rule(width - 2, style, [], footer), glyphs.bottomRight));
    }
    return changed;
  }
}

function isRule(line: Line | undefined): boolean {
  return line?.[0]?.text === glyphs.horizontal && line.at(-1)?.text === glyphs.horizontal;
}

function sameCaptions(one: Border | undefined, other: Border): boolean {
  return sameLine(one?.title, other.title) && sameLine(one?.badge, other.badge) && sameLine(one?.footer, other.footer);
}

function overlap(one: Rect, other: Rect): boolean {
  const across = one.x < other.x + other.width && other.x < one.x + one.width;
  return across && one.y < other.y + other.height && other.y < one.y + one.height;
}
