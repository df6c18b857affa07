export type Unsubscribe = () => void;

export interface Subscribable<T = void> {
  subscribe(listener: (value: T) => void): Unsubscribe;
}

/** One typed event. Core reports progress through these; plugins get hooks instead. */
export class Signal<T = void> implements Subscribable<T> {
  readonly #listeners = new Set<(value: T) => void>();

  subscribe(listener: (value: T) => void): Unsubscribe {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(value: T): void {
    for (const listener of [...this.#listeners]) listener(value);
  }
}
