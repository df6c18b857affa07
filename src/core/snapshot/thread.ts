import { Worker } from "node:worker_threads";
import { entryFile } from "../install.ts";

let spare: { home: string; worker: Worker } | undefined;

function start(home: string): Worker {
  return new Worker(entryFile("snapshot-worker"), {
    workerData: home,
    env: {},
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 3 },
    // It prints nothing, and joining its streams to this thread's would put off its start.
    stdout: true,
    stderr: true,
  });
}

/** A thread takes as long to start as the rest of Timeloom takes to load, so a short run does both at once. */
export function startThreadEarly(home: string): void {
  spare ??= { home, worker: start(home) };
  spare.worker.unref();
}

/** A store's worker thread, which waits for its first request. */
export function takeThread(home: string): Worker {
  const worker = spare?.home === home ? spare.worker : start(home);
  spare = undefined;
  worker.ref();
  return worker;
}

/** Serves stores that are opened one after another and track no folder, where a thread's start outlasts the work. */
export class SharedThread {
  #idle: Worker | undefined;

  take(home: string): Worker {
    const worker = this.#idle ?? takeThread(home);
    this.#idle = undefined;
    worker.ref();
    return worker;
  }

  giveBack(worker: Worker): void {
    this.#idle = worker;
  }

  [Symbol.dispose](): void {
    void this.#idle?.terminate();
  }
}
