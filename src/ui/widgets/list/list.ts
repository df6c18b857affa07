import type { Row } from "../../../core/plugins/ui-api.ts";
import { type KeyLayer, WHEEL_ROWS } from "../../component.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { BLANK_LINE, fromRich, type Line, lineWidth, pad, span, spread, truncate, underlay } from "../../text/line.ts";
import { glyphs } from "../../theme/glyphs.ts";
import { withScrollbar } from "./scrollbar.ts";
import { flatten, type VisibleRow } from "./tree.ts";

/** Deeper rows are indented no further, so that their labels stay in view. */
const DEEPEST_INDENT = 6;
/** A detail leaves the label at least this many cells. */
const LABEL_CELLS = 12;
const MEASURED_ROWS = 60;
const WIDEST_MEASURED = 200;

export interface ListOptions<T> {
  /** The selected row was clicked. */
  activate?(row: Row<T>): void;
  /** Drawn before the label, such as a tick box. */
  prefix?(row: Row<T>): Line;
  /** Marks the selected row in one cell, for a narrow place. */
  compact?: boolean;
}

/** A list or tree with one selected row. Drawing it costs the same however many rows it has. */
export class List<T> {
  readonly #options: ListOptions<T>;
  readonly #opened = new Map<string, boolean>();
  #rows: readonly Row<T>[] = [];
  #visible: VisibleRow<T>[] = [];
  #isTree = false;
  #index = 0;
  /** Until the user picks a row, the selection stays on the current or first one as rows come and go. */
  #picked = false;
  #top = 0;
  #height = 1;
  #reveal = true;
  /** A side panel is drawn for every frame of a streaming reply, and seldom changes. */
  #drawn: { looks: string; lines: readonly Line[] } | undefined;

  constructor(options: ListOptions<T> = {}) {
    this.#options = options;
  }

  get length(): number {
    return this.#visible.length;
  }

  get selected(): Row<T> | undefined {
    return this.#visible[this.#index]?.row;
  }

  /** Such as "3/12". */
  get position(): string {
    return this.length > 0 ? `${this.#index + 1}/${this.length}` : "";
  }

  setRows(rows: readonly Row<T>[]): void {
    const selected = this.selected?.id;
    this.#visible = flatten(rows, this.#opened);
    this.#rows = rows;
    this.#drawn = undefined;
    this.#isTree = rows.some((row) => row.children?.length);
    const kept = this.#visible.findIndex(({ row }) => (this.#picked ? row.id === selected : row.current));
    const index = kept >= 0 ? kept : this.#picked ? this.#index : 0;
    this.#reveal ||= index !== this.#index;
    this.#index = Math.max(0, Math.min(index, this.length - 1));
  }

  /** Keeps the selection on its row from now on, even if rows arrive above it. */
  holdSelection(): void {
    this.#picked ||= this.length > 0;
  }

  /** The next rows start with the current or first one selected. */
  releaseSelection(): void {
    this.#picked = false;
  }

  /** Selects the current or first row now. */
  resetSelection(): void {
    this.releaseSelection();
    this.setRows(this.#rows);
  }

  select(index: number): void {
    this.#index = Math.max(0, Math.min(index, this.length - 1));
    this.#picked = true;
    this.#reveal = true;
  }

  /** Without `letters`, those keys and Home and End are left for typing. */
  layers(letters: boolean): KeyLayer[] {
    const entry = this.#visible[this.#index];
    const parent = entry?.parent;
    const several = this.length > 1;
    const toggle = (): void => this.#toggle();
    const actions: KeyLayer["actions"] = {
      "list.up": () => this.select(this.#index > 0 ? this.#index - 1 : this.length - 1),
      "list.down": () => this.select(this.#index < this.length - 1 ? this.#index + 1 : 0),
      "list.pageUp": several && (() => this.select(this.#index - this.#height)),
      "list.pageDown": several && (() => this.select(this.#index + this.#height)),
      "list.first": several && (() => this.select(0)),
      "list.last": several && (() => this.select(this.length - 1)),
      "list.expand": entry?.fold === "closed" && toggle,
      "list.collapse": entry?.fold === "open" ? toggle : parent && (() => this.select(this.#visible.indexOf(parent))),
      "list.toggle": entry && entry.fold !== "leaf" && toggle,
    };
    return (letters ? ["list", "list.plain"] : ["list"]).map((context) => ({ context, actions }));
  }

  mouse({ action, button, x, y }: MouseEvent, activates = true): void {
    if (action === "wheelUp" || action === "wheelDown") this.#top += action === "wheelUp" ? -WHEEL_ROWS : WHEEL_ROWS;
    const index = this.#top + y;
    const entry = this.#visible[index];
    if (action !== "press" || button !== "left" || !entry || y < 0 || y >= this.#height) return;
    const again = activates && index === this.#index;
    this.select(index);
    if (entry.fold !== "leaf" && x < 4 + lineWidth(this.#guides(entry))) this.#toggle();
    else if (again) this.#options.activate?.(entry.row);
  }

  /** The cells that the first rows need for their labels and details to stand in two columns. */
  naturalWidth(): number {
    const first = this.#visible.slice(0, MEASURED_ROWS);
    const widest = (line: (entry: VisibleRow<T>) => Line): number =>
      Math.max(0, ...first.map((entry) => lineWidth(truncate(line(entry), WIDEST_MEASURED))));
    return widest((entry) => this.#label(entry, false)) + 3 + widest(({ row }) => fromRich(row.detail ?? ""));
  }

  /** Details end at column `reach`, which keeps them near their labels in a wide list. */
  render(width: number, height: number, focused: boolean, reach = width): readonly Line[] {
    if (this.#reveal || height !== this.#height) {
      this.#top = Math.min(Math.max(this.#top, this.#index - height + 1), this.#index);
    }
    this.#reveal = false;
    this.#height = height;
    const top = Math.max(0, Math.min(this.#top, this.length - height));
    this.#top = top;
    const looks = [top, this.#index, width, height, focused, reach, glyphs.pointer].join();
    // A prefix can change without the list knowing.
    if (this.#drawn?.looks === looks && !this.#options.prefix) return this.#drawn.lines;
    const scrolls = this.length > height;
    const cells = scrolls || this.#options.compact ? width - 1 : width;
    const lines = this.#visible.slice(top, top + height).map((entry, row) => {
      const selected = focused && top + row === this.#index;
      const line = this.#line(entry, Math.min(cells, reach), selected);
      return selected ? underlay(pad(line, scrolls ? cells : width), "selected") : line;
    });
    this.#drawn = { looks, lines: scrolls ? withScrollbar(lines, width, top, this.length) : lines };
    return this.#drawn.lines;
  }

  #toggle(): void {
    const entry = this.#visible[this.#index];
    if (!entry) return;
    this.#opened.set(entry.row.id, entry.fold !== "open");
    this.holdSelection();
    this.setRows(this.#rows);
  }

  #label(entry: VisibleRow<T>, selected: boolean): Line {
    const pointer = this.#options.compact ? glyphs.bar : `${glyphs.pointer} `;
    return [
      span(selected ? pointer : " ".repeat(pointer.length), "accent bold"),
      ...this.#guides(entry),
      ...this.#foldMark(entry),
      ...(this.#options.prefix?.(entry.row) ?? BLANK_LINE),
      ...fromRich(entry.row.label),
    ];
  }

  #line(entry: VisibleRow<T>, width: number, selected: boolean): Line {
    const label = truncate(this.#label(entry, selected), width);
    const room = width - 1 - Math.min(lineWidth(label), Math.max(LABEL_CELLS, width >> 1));
    const detail = entry.row.detail ? truncate(underlay(fromRich(entry.row.detail), "muted"), room) : BLANK_LINE;
    return spread(label, detail, width);
  }

  #guides(entry: VisibleRow<T>): Line {
    if (entry.depth === 0) return BLANK_LINE;
    let text = entry.last ? glyphs.lastBranch : glyphs.teeRight;
    for (let above = entry.parent; above?.parent && text.length < DEEPEST_INDENT * 2 - 1; above = above.parent) {
      text = `${above.last ? " " : glyphs.vertical} ${text}`;
    }
    return [span(`  ${text} `, "faint")];
  }

  #foldMark({ fold, depth }: VisibleRow<T>): Line {
    if (fold !== "leaf") return [span(`${fold === "open" ? glyphs.expanded : glyphs.collapsed} `, "muted")];
    return this.#isTree && depth === 0 ? [span("  ")] : BLANK_LINE;
  }
}
