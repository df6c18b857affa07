import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { entryFile } from "../install.ts";

/** Python's virtual environments hold absolute paths, so they need a set-up command instead. */
export const DEPENDENCY_FOLDERS: readonly string[] = [
  "node_modules",
  "bower_components",
  "vendor",
  "Pods",
  "deps",
  ".yarn/*",
];

export interface CopyJob {
  staging: string;
  copies: { from: string; to: string }[];
}

/** Of the paths that a snapshot left out, those that match the patterns and can be copied. */
export async function chooseCopies(
  uncaptured: Iterable<string>,
  patterns: readonly string[],
  source: string,
  folder: string,
): Promise<string[]> {
  const { default: ignore } = await import("ignore");
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return [...uncaptured].filter(
    (path) =>
      (matcher.ignores(path) || matcher.ignores(`${path}/`)) &&
      existsSync(join(source, path)) &&
      existsSync(dirname(join(folder, path))),
  );
}

/** Copies in a thread of its own, which has ended by the time this settles. */
export async function copyInBackground(
  job: CopyJob,
  signal: AbortSignal,
  onProgress: (files: number) => void,
): Promise<void> {
  const worker = new Worker(entryFile("copy-worker"), { workerData: job, env: {}, execArgv: [] });
  worker.on("message", onProgress);
  try {
    await once(worker, "exit", { signal });
  } finally {
    await worker.terminate();
  }
}
