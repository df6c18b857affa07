/** Keeps the start and the end of a stream of text, in memory that does not grow with it. */
export declare class BoundedText {
  #private;
  /** `limit` is the number of characters kept. */
  constructor(limit: number);
  add(text: string): void;
  /** How many characters were dropped from the middle. */
  get omitted(): number;
  /** All of the text, or its two ends around a line that says how much is missing. */
  toString(): string;
}
