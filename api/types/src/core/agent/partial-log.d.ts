import type { StreamEvent } from "../model/provider.ts";
import type { Runner } from "./runner.ts";
/** Logs a reply's text while it streams, so that a crash or an interruption keeps it. */
export declare class PartialLog {
  #private;
  constructor(runner: Runner, model: string);
  take(event: StreamEvent): void;
  /** The whole reply is about to be logged. */
  stop(): void;
  /** What streamed is void. */
  discard(): void;
  /** What streamed is all that there will be. */
  keep(): void;
}
