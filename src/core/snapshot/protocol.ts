import type { Language } from "../i18n.ts";
import type { TrackerStatus } from "./types.ts";
import type { Service } from "./worker/service.ts";

// The messages between an ObjectStore and its worker thread.

export type Method = keyof Service;
export type Arguments<M extends Method> = Parameters<Service[M]>;
export type Answer<M extends Method> = Awaited<ReturnType<Service[M]>>;

export interface WorkerSetup {
  dir: string;
  /** Never captured, even when it lies inside a tracked folder. */
  home: string;
  /** The user's own home folder, which is too broad to capture whole. */
  userHome: string;
}

export interface Request {
  /** Tells apart the stores that share a thread, one after another. */
  channel: number;
  id: number;
  /** The thread may have started before its store was known. */
  setup: WorkerSetup;
  language: Language;
  method: Method;
  args: unknown[];
}

export type Notice =
  | { type: "status"; folder: string; status: TrackerStatus }
  | { type: "filling"; folder: string; done: number; total: number };

/** The type of `value` depends on the request, which only the caller knows. */
export type Reply<Value = never> =
  | { type: "answer"; id: number; value: Value }
  | { type: "error"; id: number; message: string; hint: string | undefined; forUser: boolean }
  | Notice;
