import type { Notice, WorkerSetup } from "../protocol.ts";
import type {
  Applied,
  Entry,
  FileChange,
  Hash,
  Merged,
  MergeLabels,
  Needed,
  Snapshot,
  SnapshotRules,
  SweepResult,
  UncapturedEntry,
} from "../types.ts";
/** What the worker thread does for an ObjectStore and its trackers, which describe each method. */
export declare class Service {
  #private;
  private constructor();
  static open(setup: WorkerSetup, notify: (notice: Notice) => void): Promise<Service>;
  put(bytes: Uint8Array): Hash;
  /** A copy, since sending a view would send the whole frame behind it. */
  get(hash: Hash): Uint8Array;
  has(hash: Hash): boolean;
  diff(rootA: Hash, rootB: Hash): Promise<FileChange[]>;
  lookup(root: Hash, paths: readonly string[]): Map<string, Entry>;
  uncaptured(root: Hash): Promise<Map<string, UncapturedEntry>>;
  amend(root: Hash, entries: ReadonlyMap<string, Entry>): Hash;
  merge3(base: Hash | undefined, ours: Hash, theirs: Hash, labels: MergeLabels): Promise<Merged>;
  /** Answers at once: a pending call would keep the process alive. The outcome arrives as a status. */
  track(folder: string, rules: SnapshotRules): void;
  untrack(folder: string): Promise<void>;
  capture(folder: string, rules: SnapshotRules): Promise<Snapshot>;
  gitHead(folder: string): string | undefined;
  capturePaths(folder: string, rules: SnapshotRules, paths: readonly string[]): Promise<Map<string, Entry>>;
  captureTargets(folder: string, rules: SnapshotRules, paths: readonly string[]): Promise<Map<string, Entry>>;
  apply(folder: string, rules: SnapshotRules, changes: readonly FileChange[], note: string): Promise<Applied>;
  recover(folder: string): Promise<Applied[]>;
  forget(folder: string, id: string): Promise<void>;
  audit(folder: string): void;
  fill(folder: string, root: Hash): Promise<void>;
  weigh(groups: readonly Needed[]): Promise<number[]>;
  beginSweep(): string | undefined;
  sweep(needed: Needed, token: string | undefined, dryRun: boolean): Promise<SweepResult>;
  close(): Promise<void>;
}
