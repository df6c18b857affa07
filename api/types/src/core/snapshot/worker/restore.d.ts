import type { Applied, FileChange } from "../types.ts";
import { type Objects } from "./objects.ts";
export declare function apply(
  storeDir: string,
  objects: Objects,
  folder: string,
  changes: readonly FileChange[],
  note: string,
): Promise<Applied>;
/** A plan is made and finished under the folder's lock, so one that is there when the lock is free has lost its process. */
export declare function recover(storeDir: string, objects: Objects, folder: string): Promise<Applied[]>;
