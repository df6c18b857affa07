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

/** A signal that keeps what is emitted before its first subscriber, and hands it over just after the subscription. */
export class PatientSignal<T> extends Signal<T> {
  #unheard: T[] | undefined = [];

  override subscribe(listener: (value: T) => void): Unsubscribe {
    queueMicrotask(() => {
      const unheard = this.#unheard ?? [];
      this.#unheard = undefined;
      for (const value of unheard) super.emit(value);
    });
    return super.subscribe(listener);
  }

  override emit(value: T): void {
    if (this.#unheard) this.#unheard.push(value);
    else super.emit(value);
  }
}
