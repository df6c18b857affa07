import { Worker } from "node:worker_threads";
import { UserError } from "../errors.ts";
import { language } from "../i18n.ts";
import { entryFile } from "../install.ts";
import { Signal } from "../signal.ts";
import type { Answer, Arguments, Method, Notice, Reply, Request, WorkerSetup } from "./protocol.ts";

interface Waiter {
  resolve(value: never): void;
  reject(error: Error): void;
}

/** Calls a store's worker thread, which starts with the first call and keeps the process alive only during one. */
export class Channel {
  readonly notices = new Signal<Notice>();
  readonly #setup: WorkerSetup;
  readonly #waiters = new Map<number, Waiter>();
  #worker: Worker | undefined;
  #ended: Error | undefined;
  #lastId = 0;

  constructor(setup: WorkerSetup) {
    this.#setup = setup;
  }

  call<M extends Method>(method: M, ...args: Arguments<M>): Promise<Answer<M>> {
    if (this.#ended) return Promise.reject(this.#ended);
    this.#worker ??= this.#start();
    const request: Request = { id: ++this.#lastId, language: language(), method, args };
    this.#worker.ref();
    this.#worker.postMessage(request);
    return new Promise((resolve, reject) => this.#waiters.set(request.id, { resolve, reject }));
  }

  async close(): Promise<void> {
    try {
      if (this.#worker && !this.#ended) await this.call("close");
    } finally {
      this.#end(new Error("The object store is closed."));
      void this.#worker?.terminate();
    }
  }

  #start(): Worker {
    const worker = new Worker(entryFile("snapshot-worker"), {
      workerData: this.#setup,
      env: {},
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    worker.on("message", (reply: Reply) => this.#receive(reply));
    worker.on("error", (error) => this.#end(error));
    return worker;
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
