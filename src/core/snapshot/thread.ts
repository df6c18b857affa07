import { Worker } from "node:worker_threads";
import { entryFile } from "../install.ts";

let spare: { home: string; worker: Worker } | undefined;

function start(home: string): Worker {
  const limits = { maxYoungGenerationSizeMb: 3 };
  return new Worker(entryFile("snapshot-worker"), { workerData: home, env: {}, execArgv: [], resourceLimits: limits });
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
