import type { Unsubscribe } from "../../core/signal.ts";
import { InputDecoder } from "./decoder.ts";
import type { InputEvent } from "./events.ts";
import type { Terminal } from "./terminal.ts";

/** Calls `handle` with the events of each read, and with a lone Esc once it is clear that nothing follows it. */
export function readInput(terminal: Terminal, handle: (events: InputEvent[]) => void): Unsubscribe {
  const decoder = new InputDecoder();
  let timer: NodeJS.Timeout | undefined;
  let expiry: NodeJS.Immediate | undefined;

  const stopWaiting = (): void => {
    clearTimeout(timer);
    clearImmediate(expiry);
  };
  const deliver = (events: InputEvent[]): void => {
    stopWaiting();
    const patience = decoder.patienceMs;
    if (patience !== undefined) {
      // Timers run before reads, so after a busy spell the rest of the sequence gets one more chance.
      timer = setTimeout(() => {
        expiry = setImmediate(() => deliver(decoder.flush()));
      }, patience);
    }
    if (events.length > 0) handle(events);
  };

  const unsubscribe = terminal.input.subscribe((bytes) => deliver(decoder.feed(bytes)));
  return () => {
    unsubscribe();
    stopWaiting();
  };
}
