import type { InputEvent } from "./events.ts";

/** More than the largest context window holds. It limits a paste, the draft that takes it, and piped input. */
export const MAX_INPUT_BYTES: number = 10 * 2 ** 20;

/** Collects one paste as it arrives. Past the limit it keeps nothing, so a paste that never ends costs no memory. */
export class Paste {
  #pieces: string[] = [];
  #bytes = 0;
  #afterReturn = false;

  /** Gives the paste's one event: as soon as it is too large, or else with its `last` piece. */
  add(piece: string, last: boolean): InputEvent | undefined {
    if (this.#bytes > MAX_INPUT_BYTES) return undefined;
    // Terminals send each pasted line end as a carriage return.
    const text = (this.#afterReturn ? piece.replace(/^\n/, "") : piece).split(/\r\n?/).join("\n");
    if (piece) this.#afterReturn = piece.endsWith("\r");
    this.#pieces.push(text);
    this.#bytes += Buffer.byteLength(text);
    if (this.#bytes <= MAX_INPUT_BYTES) return last ? { kind: "paste", text: this.#pieces.join("") } : undefined;
    this.#pieces = [];
    return { kind: "oversizedPaste" };
  }
}
