/** Keeps the start and the end of a stream of text, in memory that does not grow with it. */
export class BoundedText {
  readonly #half: number;
  #head = "";
  #tail = "";
  #length = 0;

  /** `limit` is the number of characters kept. */
  constructor(limit: number) {
    this.#half = Math.ceil(limit / 2);
  }

  add(text: string): void {
    this.#length += text.length;
    const room = this.#half - this.#head.length;
    if (room > 0) this.#head += text.slice(0, room);
    this.#tail += text.slice(room);
    // Cutting only once the tail has doubled keeps many small additions linear.
    if (this.#tail.length > 2 * this.#half) this.#tail = this.#tail.slice(-this.#half);
  }

  /** How many characters were dropped from the middle. */
  get omitted(): number {
    return Math.max(0, this.#length - 2 * this.#half);
  }

  /** All of the text, or its two ends around a line that says how much is missing. */
  toString(): string {
    if (this.omitted === 0) return this.#head + this.#tail;
    return `${this.#head}\n[… ${this.omitted} characters left out …]\n${this.#tail.slice(-this.#half)}`.toWellFormed();
  }
}
