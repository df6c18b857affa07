import { Signal } from "../signal.ts";
import type { Channel } from "./channel.ts";
import type { Applied, Entry, FileChange, Snapshot, SnapshotRules, TrackerStatus } from "./types.ts";
/** Captures and restores one folder. Sessions that share the folder share its tracker. */
export declare class Tracker {
  #private;
  readonly folder: string;
  readonly changed: Signal<TrackerStatus>;
  status: TrackerStatus;
  constructor(channel: Channel, storeDir: string, folder: string, rules: SnapshotRules);
  /**
   * The whole folder; it waits for the first snapshot. A path that goes through `capturePaths`, `captureTargets` or
   * `apply` in the meantime comes out as it was before, so a file tool need not wait for it.
   */
  capture(): Promise<Snapshot>;
  /** The commit that git has checked out now. */
  gitHead(): Promise<string | undefined>;
  /** Exactly these paths, as they are now, ignored or not. Links are not followed. Never waits for a scan. */
  capturePaths(paths: readonly string[]): Promise<Map<string, Entry>>;
  /**
   * All that writing to these paths can change: the files that their links lead to, and any parent folders that are
   * missing. Pass the keys of the result to `capturePaths` after the write.
   */
  captureTargets(paths: readonly string[]): Promise<Map<string, Entry>>;
  /**
   * Turns each path from `before` into `after`, under a journal; call it inside `exclusive`. With a missing object
   * or too little disk it rejects before the first write. Log the outcome, then `forget` it.
   */
  apply(changes: readonly FileChange[], note: string): Promise<Applied>;
  /** Finishes each `apply` that a dead process left, and gives every outcome that is not yet forgotten. */
  recover(): Promise<Applied[]>;
  forget(id: string): Promise<void>;
  /** Runs a move while no other move, in any process, runs in this folder. Not re-entrant. */
  exclusive<T>(run: () => Promise<T>): Promise<T>;
  /** Resolves once no move is running in this folder. Tools that write wait for it. */
  unlocked(): Promise<void>;
  /** Looks, in the background, for writes that a watcher cannot see. Call it after a turn that ran a command. */
  audit(): void;
}
