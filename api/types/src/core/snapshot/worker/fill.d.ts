import type { Hash } from "../types.ts";
import type { Objects } from "./objects.ts";
/**
 * Writes a snapshot into a folder, and seeds that folder's stat cache. What is already there stays, so it can carry
 * on after an interruption without harming anything that was edited meanwhile.
 */
export declare function fill(
  storeDir: string,
  objects: Objects,
  top: string,
  root: Hash,
  progress: (done: number, total: number) => void,
): Promise<void>;
