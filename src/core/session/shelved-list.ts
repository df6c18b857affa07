/** What an array and a `ShelvedList` both offer. */
export interface Sequence<T> {
  readonly length: number;
  at(index: number): T | undefined;
  slice(from?: number, to?: number): T[];
  findLast(test: (item: T) => boolean): T | undefined;
  findLastIndex(test: (item: T) => boolean): number;
}

/** A list that grows at its end, and whose start can leave memory. Whatever reaches for that start brings it back. */
export class ShelvedList<T> implements Sequence<T> {
  #items: T[] = [];
  #shelved = 0;
  readonly #fetch: () => void;

  /** `fetch` has to call `unshelve`. */
  constructor(fetch: () => void) {
    this.#fetch = fetch;
  }

  get length(): number {
    return this.#shelved + this.#items.length;
  }

  /** How many of the first items are not in memory. */
  get shelved(): number {
    return this.#shelved;
  }

  /** It is one array, which grows until the list is shelved. */
  get all(): readonly T[] {
    this.#reach(0);
    return this.#items;
  }

  at(index: number): T | undefined {
    const place = index < 0 ? index + this.length : index;
    if (place < 0) return undefined;
    this.#reach(place);
    return this.#items[place - this.#shelved];
  }

  /** Both ends count from the start. */
  slice(from = 0, to = this.length): T[] {
    if (to <= from) return [];
    this.#reach(from);
    return this.#items.slice(from - this.#shelved, to - this.#shelved);
  }

  findLast<S extends T>(test: (item: T) => item is S): S | undefined;
  findLast(test: (item: T) => boolean): T | undefined;
  findLast(test: (item: T) => boolean): T | undefined {
    const index = this.findLastIndex(test);
    return index < 0 ? undefined : this.at(index);
  }

  findLastIndex(test: (item: T) => boolean): number {
    for (let index = this.length - 1; index >= 0; index--) {
      const item = this.at(index);
      if (item !== undefined && test(item)) return index;
    }
    return -1;
  }

  push(item: T): void {
    this.#items.push(item);
  }

  /** Lets go of the items before `index`, and gives those that it still had. */
  shelve(index: number): T[] {
    const leaving = this.#items.slice(0, Math.max(0, index - this.#shelved));
    this.#items = this.#items.slice(leaving.length);
    this.#shelved += leaving.length;
    return leaving;
  }

  /** `items` start with those that were shelved. */
  unshelve(items: readonly T[]): void {
    this.#items = items.slice(0, this.#shelved).concat(this.#items);
    this.#shelved = 0;
  }

  #reach(index: number): void {
    if (index < this.#shelved) this.#fetch();
  }
}
