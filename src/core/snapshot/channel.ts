import type { Worker } from "node:worker_threads";
import { UserError } from "../errors.ts";
import { language } from "../i18n.ts";
import { Signal } from "../signal.ts";
import type { Answer, Arguments, Method, Notice, Reply, Request, WorkerSetup } from "./protocol.ts";
import { type SharedThread, takeThread } from "./thread.ts";

export interface ThreadOptions {
  /** How long the first call waits before its thread is started, so that a launch has the processors to itself. */
  startAfterMs?: number;
  /** Used instead of a thread of the store's own. */
  thread?: SharedThread;
}

interface Waiter {
  resolve(value: never): void;
  reject(error: Error): void;
}

let channels = 0;

/** Calls a store's worker thread, which starts with the first call and keeps the process alive only during one. */
export class Channel {
  readonly notices = new Signal<Notice>();
  readonly #id = ++channels;
  readonly #setup: WorkerSetup;
  readonly #waiters = new Map<number, Waiter>();
  readonly #options: ThreadOptions;
  /** The requests that wait for the thread to be started. */
  readonly #unsent: Request[] = [];
  #worker: Worker | undefined;
  #ended: Error | undefined;
  #lastId = 0;

  constructor(setup: WorkerSetup, options: ThreadOptions) {
    this.#setup = setup;
    this.#options = options;
  }

  call<M extends Method>(method: M, ...args: Arguments<M>): Promise<Answer<M>> {
    if (this.#ended) return Promise.reject(this.#ended);
    const request: Request = {
      channel: this.#id,
      id: ++this.#lastId,
      setup: this.#setup,
      language: language(),
      method,
      args,
    };
    this.#worker?.ref();
    this.#worker?.postMessage(request);
    if (!this.#worker && this.#unsent.push(request) === 1) {
      const { startAfterMs } = this.#options;
      if (startAfterMs) setTimeout(() => this.#start(), startAfterMs);
      else this.#start();
    }
    return new Promise((resolve, reject) => this.#waiters.set(request.id, { resolve, reject }));
  }

  async close(): Promise<void> {
    try {
      if (this.#lastId > 0 && !this.#ended) {
        await this.call("close");
        this.#giveBack();
      }
    } finally {
      this.#end(new Error("The object store is closed."));
      void this.#worker?.terminate();
    }
  }

  /** A thread that is still at work is ended instead. */
  #giveBack(): void {
    const { thread } = this.#options;
    if (!thread || !this.#worker || this.#waiters.size > 0) return;
    thread.giveBack(this.#worker.removeAllListeners("message").removeAllListeners("error"));
    this.#worker = undefined;
  }

  #start(): void {
    const { home } = this.#setup;
    const worker = this.#options.thread?.take(home) ?? takeThread(home);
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
