import { Tracker } from "./tracker.ts";
import type {
  Entry,
  FileChange,
  Hash,
  Merged,
  MergeLabels,
  Needed,
  SnapshotRules,
  SweepResult,
  UncapturedEntry,
} from "./types.ts";
export interface StoreOptions {
  /** Timeloom's data folder, which is left out of snapshots. The store's own folder by default. */
  home?: string;
}
/** Where a project's store lives. */
export declare function storeDir(projectDataDir: string): string;
/**
 * One project's file contents and snapshots, by hash. Several processes may share it. The work runs in a thread,
 * and whatever a call returns has been written, so a log may name it at once.
 */
export declare class ObjectStore {
  #private;
  readonly dir: string;
  constructor(dir: string, options?: StoreOptions);
  /** Ends background work that is of no use once the store has closed. */
  get closed(): AbortSignal;
  put(bytes: Uint8Array): Promise<Hash>;
  /** Rejects with a UserError if the object is missing or damaged. */
  get(hash: Hash): Promise<Buffer>;
  has(hash: Hash): Promise<boolean>;
  /** The one tracker of a folder. The first call starts its first snapshot, and its rules are the ones that hold. */
  track(folder: string, rules?: Partial<SnapshotRules>): Tracker;
  /** Stops tracking a folder that is about to be removed, and drops its stat cache. */
  untrack(folder: string): Promise<void>;
  /** Every path that differs, parents before children. Nothing is listed below a folder that is not captured. */
  diff(rootA: Hash, rootB: Hash): Promise<FileChange[]>;
  /** What a snapshot holds at each path. A path outside its folder is "uncaptured". */
  lookup(root: Hash, paths: readonly string[]): Promise<Map<string, Entry>>;
  /** The paths that a snapshot did not capture. */
  uncaptured(root: Hash): Promise<Map<string, UncapturedEntry>>;
  /** A snapshot like `root`, with these entries in place of its own. Paths outside its folder are passed over. */
  amend(root: Hash, entries: ReadonlyMap<string, Entry>): Promise<Hash>;
  /** Merges stored texts line by line, and stores the result. Without a base, both sides count as new. */
  merge3(base: Hash | undefined, ours: Hash, theirs: Hash, labels: MergeLabels): Promise<Merged>;
  /** Writes a snapshot into an empty folder. A tracker of that folder waits for it, and need not read it again. */
  fill(folder: string, root: Hash, onProgress?: (done: number, total: number) => void): Promise<void>;
  /** The bytes on disk that each group needs beyond the groups before it. */
  weigh(groups: readonly Needed[]): Promise<number[]>;
  /** Removes all but what `mark` names and what this process has used. The order makes it safe beside other processes. */
  sweep(
    mark: () => Promise<Needed>,
    options: {
      dryRun: boolean;
    },
  ): Promise<SweepResult>;
  /** Abandons a snapshot that is under way; the next launch carries on from what was read. */
  close(): Promise<void>;
}
