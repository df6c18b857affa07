import type { Needed, SweepResult } from "../types.ts";
import type { Lease } from "./lease.ts";
import type { Objects } from "./objects.ts";
export declare function weigh(objects: Objects, groups: readonly Needed[]): Promise<number[]>;
/** Copies what is needed out of each wasteful pack, and deletes that pack once the copy is on disk. */
export declare function sweep(
  objects: Objects,
  lease: Lease,
  needed: Needed,
  options: {
    token: string | undefined;
    dryRun: boolean;
  },
): Promise<SweepResult>;
