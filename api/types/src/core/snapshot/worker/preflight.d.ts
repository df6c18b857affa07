import type { FileChange, Hash } from "../types.ts";
import type { Objects } from "./objects.ts";
/**
 * Throws unless the changes can be made, and taken back again. Gives the first of the contents that are to be
 * written, since it has had to read them.
 */
export declare function preflight(
  objects: Objects,
  folder: string,
  changes: readonly FileChange[],
): Promise<Map<Hash, Buffer>>;
