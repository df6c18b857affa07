import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { lockOwner, waitForLock } from "../lock.ts";
import { folderKey } from "./paths.ts";

/** Held while a move writes to the folder. */
export function folderLock(storeDir: string, folder: string): string {
  return join(storeDir, "locks", folderKey(folder));
}

export async function whileLocked<T>(file: string, run: () => Promise<T> | T): Promise<T> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const lock = await waitForLock(file);
  try {
    return await run();
  } finally {
    lock.release();
  }
}

export async function untilUnlocked(file: string): Promise<void> {
  if (lockOwner(file) !== undefined) (await waitForLock(file)).release();
}
