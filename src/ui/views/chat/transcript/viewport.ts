import type { Row, Rows } from "../../../widgets/rows.ts";

/** A row of an entry. */
export interface Place {
  entry: number;
  row: number;
}

export interface PlacedRow extends Row {
  place: Place;
}

/** Entries are laid out when asked for, and may have no rows. */
export interface Entries {
  readonly count: number;
  rows(entry: number): Rows;
}

export function comparePlaces(a: Place, b: Place): number {
  return a.entry - b.entry || a.row - b.row;
}

/** The rows from `from` to the end. */
export function* rowsFrom(entries: Entries, from: Place): Generator<PlacedRow> {
  for (let entry = from.entry; entry < entries.count; entry++) {
    const rows = entries.rows(entry);
    for (let row = entry === from.entry ? from.row : 0; row < rows.length; row++) {
      const found = rows.at(row);
      if (found) yield { ...found, place: { entry, row } };
    }
  }
}

/**
 * Which rows are on screen. Its position is a row of an entry and not a distance from either end, so it stays put
 * while text arrives, and no entry off the screen needs to be measured.
 */
export class Viewport {
  height = 1;
  readonly #entries: Entries;
  /** Undefined while it follows the end. */
  #top: Place | undefined;

  constructor(entries: Entries) {
    this.#entries = entries;
  }

  get following(): boolean {
    return !this.#top;
  }

  get top(): Place {
    return this.#top ?? this.#moved({ entry: this.#entries.count, row: 0 }, -this.height);
  }

  visible(): PlacedRow[] {
    const shown: PlacedRow[] = [];
    for (const row of rowsFrom(this.#entries, this.top)) {
      if (shown.length === this.height) return shown;
      shown.push(row);
    }
    if (this.following) return shown;
    this.follow();
    return this.visible();
  }

  follow(): void {
    this.#top = undefined;
  }

  /** Stays where it is while an entry on screen grows. */
  hold(): void {
    this.#top = this.top;
  }

  scroll(rows: number): void {
    this.show(this.top, -rows);
  }

  /** Puts `place` on row `y` of the screen. */
  show(place: Place, y = 0): void {
    this.#top = this.#moved(place, -y);
  }

  /** Scrolls only if `place` is off the screen. */
  reveal(place: Place): void {
    const { top } = this;
    const onScreen = comparePlaces(place, top) >= 0 && comparePlaces(place, this.#moved(top, this.height - 1)) <= 0;
    if (!onScreen) this.show(place, Math.floor(this.height / 3));
  }

  /** Keeps the same part of the top entry in view across a change that lays it out anew. */
  relayOut(change: () => void): void {
    const top = this.#top && this.#top.entry < this.#entries.count ? this.#top : undefined;
    const share = top ? top.row / Math.max(1, this.#entries.rows(top.entry).length) : 0;
    change();
    if (top) this.#top = { entry: top.entry, row: Math.round(share * this.#entries.rows(top.entry).length) };
  }

  #moved(from: Place, by: number): Place {
    const { count } = this.#entries;
    let entry = Math.min(from.entry, count);
    let row = from.row + by;
    while (row < 0 && entry > 0) row += this.#entries.rows(--entry).length;
    while (entry < count && row >= this.#entries.rows(entry).length) row -= this.#entries.rows(entry++).length;
    return { entry, row: entry === count ? 0 : Math.max(0, row) };
  }
}
