import type { ObjectStore } from "../snapshot/store.ts";
import type { Entry, MergeLabels } from "../snapshot/types.ts";
import type { OwnChange } from "./ledger.ts";
import type { ConflictCause, PlannedFile } from "./types.ts";
export declare function plainFile(path: string, now: Entry, target: Entry): PlannedFile;
export declare function inConflict(file: PlannedFile, cause: ConflictCause, markers?: Entry): PlannedFile;
/**
 * Takes a path's chain of changes back. It starts from what the path held before them, and replays onto that what
 * others did between and after them. A target of kind "uncaptured" means that the path cannot go back.
 */
export declare function revertChain(store: ObjectStore, chain: readonly OwnChange[], now: Entry): Promise<PlannedFile>;
/** Brings a branch's change to a path into the receiver's version of it. */
export declare function mergeChange(
  store: ObjectStore,
  { path, before, after }: Pick<OwnChange, "path" | "before" | "after">,
  now: Entry,
  labels: MergeLabels,
): Promise<PlannedFile>;
