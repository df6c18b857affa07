import type { Rows } from "../../../widgets/rows.ts";

/** Text that comes faster than anyone reads is shown in larger steps, but is not held back noticeably. */
const REST = { msPerCharacter: 0.25, longestMs: 300 };
/** The next layout waits at least this many times as long as the last one took. */
const REST_FACTOR = 4;

/** Bounds what a streaming reply costs, however fast it comes. Text at a model's usual speed is in every frame. */
export class PacedText {
  #shown = "";
  #due = 0;

  /** Lays out `text`, or while a rest lasts, the part of it that is already on screen. */
  rows(text: string, layOut: (text: string) => Rows): Rows {
    const start = performance.now();
    const resting = start < this.#due && this.#shown !== "" && text.length >= this.#shown.length;
    if (resting || text === this.#shown) return layOut(this.#shown);
    const reading = Math.min((text.length - this.#shown.length) * REST.msPerCharacter, REST.longestMs);
    this.#shown = text;
    const rows = layOut(text);
    this.#due = start + Math.max((performance.now() - start) * REST_FACTOR, reading);
    return rows;
  }
}
