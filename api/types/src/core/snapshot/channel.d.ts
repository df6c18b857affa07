import { Signal } from "../signal.ts";
import type { Answer, Arguments, Method, Notice, WorkerSetup } from "./protocol.ts";
/** Calls a store's worker thread, which starts with the first call and keeps the process alive only during one. */
export declare class Channel {
  #private;
  readonly notices: Signal<Notice>;
  constructor(setup: WorkerSetup);
  call<M extends Method>(method: M, ...args: Arguments<M>): Promise<Answer<M>>;
  close(): Promise<void>;
}
