import { constants, cpSync, existsSync, lstatSync, renameSync, rmSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import type { CopyJob } from "./dependencies.ts";

const { staging, copies }: CopyJob = workerData;
let copied = 0;

/** Counts what is copied, and leaves out sockets and pipes, which cannot be. */
function filter(path: string): boolean {
  if (++copied % 500 === 0) parentPort?.postMessage(copied);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats !== undefined && (stats.isFile() || stats.isDirectory() || stats.isSymbolicLink());
}

// Real copies, never links: through a link, a write or a monorepo package would lead back to the original.
const options = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, mode: constants.COPYFILE_FICLONE };

for (const { from, to } of copies) {
  // A folder appears whole or not at all, so that nothing runs against half of it.
  rmSync(staging, { recursive: true, force: true });
  if (!existsSync(to)) cpSync(from, staging, { ...options, filter });
  if (existsSync(to)) cpSync(from, to, { ...options, filter: (path, target) => filter(path) && isOpen(target) });
  else renameSync(staging, to);
}
rmSync(staging, { recursive: true, force: true });

/** What the branch already has, such as tracked files in an ignored folder, stays as it is. */
function isOpen(target: string): boolean {
  return lstatSync(target, { throwIfNoEntry: false })?.isDirectory() ?? true;
}
