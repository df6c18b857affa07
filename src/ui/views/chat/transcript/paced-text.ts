import type { Rows } from "../../../widgets/rows.ts";

/** The next layout waits at least this many times as long as the last one took. */
const REST_FACTOR = 4;

/** Keeps a streaming reply that is slow to lay out, such as one long table, from holding up the keys. */
export class PacedText {
  #shown = "";
  #due = 0;

  /** Lays out `text`, or while a rest lasts, the part of it that is already on screen. */
  rows(text: string, layOut: (text: string) => Rows): Rows {
    const start = performance.now();
    const resting = start < this.#due && this.#shown !== "" && text.length >= this.#shown.length;
    if (resting || text === this.#shown) return layOut(this.#shown);
    this.#shown = text;
    const rows = layOut(text);
    this.#due = start + (performance.now() - start) * REST_FACTOR;
    return rows;
  }
}
