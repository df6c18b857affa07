import type { Rows } from "../../../widgets/rows.ts";

/** After a layout, the next one waits this many times as long as it took, but text is not held back noticeably. */
const REST = { usual: 100, longestMs: 300, least: 4 };

/** Bounds what a streaming reply costs, however fast it comes. Text at a model's usual speed is in every frame. */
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
    const took = performance.now() - start;
    this.#due = start + Math.max(took * REST.least, Math.min(took * REST.usual, REST.longestMs));
    return rows;
  }
}
