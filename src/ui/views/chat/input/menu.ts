import { type Line, lineWidth, pad, sliceLine, spaces, span, spread, truncate, underlay } from "../../../text/line.ts";
import { glyphs } from "../../../theme/glyphs.ts";

export interface MenuItem {
  label: Line;
  detail?: Line | undefined;
}

/** A short list of choices that opens above the input. */
export class Menu<T> {
  #items: readonly T[] = [];
  #index = 0;
  #top = 0;

  get selected(): T | undefined {
    return this.#items[this.#index];
  }

  show(items: readonly T[], selected = 0): void {
    this.#items = items;
    this.#index = Math.max(0, selected);
    this.#top = 0;
  }

  move(by: number): void {
    this.#index = (this.#index + by + this.#items.length) % Math.max(1, this.#items.length);
  }

  /** Selects the item on row `y` of the last drawing. */
  point(y: number): void {
    if (this.#items[this.#top + y]) this.#index = this.#top + y;
  }

  render(width: number, maxRows: number, describe: (item: T) => MenuItem): Line[] {
    const height = Math.min(maxRows, this.#items.length);
    this.#top = Math.max(this.#index - height + 1, Math.min(this.#top, this.#index));
    const shown = this.#items.slice(this.#top, this.#top + height).map(describe);
    const column = Math.min(Math.floor(width * 0.4), Math.max(18, ...shown.map(({ label }) => lineWidth(label))));
    const position = this.#items.length > height ? [span(`${this.#index + 1}/${this.#items.length} `, "muted")] : [];
    return shown.map(({ label, detail }, y) => {
      const text = detail ? [...pad(label, column), spaces(2), ...detail] : keepEnd(label, width - 10);
      if (this.#top + y !== this.#index) return truncate([spaces(3), ...text], width - 1);
      return underlay(spread([span(` ${glyphs.pointer} `, "accent"), ...text], position, width), "selected");
    });
  }
}

/** A path that is too long loses its start, since the name is at its end. */
function keepEnd(line: Line, width: number): Line {
  const over = lineWidth(line) - width;
  return over > 0 ? [span(glyphs.ellipsis, "muted"), ...sliceLine(line, over + 1)] : line;
}
