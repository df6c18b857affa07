import type { Worker } from "node:worker_threads";
import { UserError } from "../errors.ts";
import { language } from "../i18n.ts";
import { Signal } from "../signal.ts";
import type { Answer, Arguments, Method, Notice, Reply, Request, WorkerSetup } from "./protocol.ts";
import { takeThread } from "./thread.ts";

interface Waiter {
  resolve(value: never): void;
  reject(error: Error): void;
}

/** Calls a store's worker thread, which starts with the first call and keeps the process alive only during one. */
export class Channel {
  readonly notices = new Signal<Notice>();
  readonly #setup: WorkerSetup;
  readonly #waiters = new Map<number, Waiter>();
  readonly #startAfterMs: number;
  /** The requests that wait for the thread to be started. */
  readonly #unsent: Request[] = [];
  #worker: Worker | undefined;
  #ended: Error | undefined;
  #lastId = 0;

  constructor(setup: WorkerSetup, startAfterMs = 0) {
    this.#setup = setup;
    this.#startAfterMs = startAfterMs;
  }

  call<M extends Method>(method: M, ...args: Arguments<M>): Promise<Answer<M>> {
    if (this.#ended) return Promise.reject(this.#ended);
    const request: Request = { id: ++this.#lastId, setup: this.#setup, language: language(), method, args };
    this.#worker?.ref();
    this.#worker?.postMessage(request);
    if (!this.#worker && this.#unsent.push(request) === 1) {
      if (this.#startAfterMs > 0) setTimeout(() => this.#start(), this.#startAfterMs);
      else this.#start();
    }
    return new Promise((resolve, reject) => this.#waiters.set(request.id, { resolve, reject }));
  }

  async close(): Promise<void> {
    try {
      if (this.#lastId > 0 && !this.#ended) await this.call("close");
    } finally {
      this.#end(new Error("The object store is closed."));
      void this.#worker?.terminate();
    }
  }

  #start(): void {
    const worker = takeThread(this.#setup.home);
    worker.on("message", (reply: Reply) => this.#receive(reply));
    worker.on("error", (error: Error) => this.#end(error));
    for (const request of this.#unsent.splice(0)) worker.postMessage(request);
    this.#worker = worker;
  }

  #receive(reply: Reply): void {
    if (reply.type !== "answer" && reply.type !== "error") {
      this.notices.emit(reply);
      return;
    }
    const waiter = this.#waiters.get(reply.id);
    this.#waiters.delete(reply.id);
    if (this.#waiters.size === 0) this.#worker?.unref();
    if (reply.type === "answer") waiter?.resolve(reply.value);
    else waiter?.reject(reply.forUser ? new UserError(reply.message, reply.hint) : new Error(reply.message));
  }

  #end(error: Error): void {
    this.#ended ??= error;
    for (const waiter of this.#waiters.values()) waiter.reject(error);
    this.#waiters.clear();
  }
}
