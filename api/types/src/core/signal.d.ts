export type Unsubscribe = () => void;
export interface Subscribable<T = void> {
  subscribe(listener: (value: T) => void): Unsubscribe;
}
/** One typed event. Core reports progress through these; plugins get hooks instead. */
export declare class Signal<T = void> implements Subscribable<T> {
  #private;
  subscribe(listener: (value: T) => void): Unsubscribe;
  emit(value: T): void;
}
/** A signal that keeps what is emitted before its first subscriber, and hands it over just after the subscription. */
export declare class PatientSignal<T> extends Signal<T> {
  #private;
  subscribe(listener: (value: T) => void): Unsubscribe;
  emit(value: T): void;
}
