import { describeError } from "../errors.ts";
import { Signal } from "../signal.ts";
import type { Channel } from "./channel.ts";
import { folderLock, untilUnlocked, whileLocked } from "./locks.ts";
import type { Applied, Entry, FileChange, Snapshot, SnapshotRules, TrackerStatus } from "./types.ts";

/** Captures and restores one folder. Sessions that share the folder share its tracker. */
export class Tracker {
  readonly folder: string;
  readonly changed = new Signal<TrackerStatus>();
  status: TrackerStatus = { phase: "listing", mode: "scan", done: 0, total: 0, uncaptured: [], uncapturedCount: 0 };
  readonly #channel: Channel;
  readonly #rules: SnapshotRules;
  readonly #lock: string;

  constructor(channel: Channel, storeDir: string, folder: string, rules: SnapshotRules) {
    this.folder = folder;
    this.#channel = channel;
    this.#rules = rules;
    this.#lock = folderLock(storeDir, folder);
    channel.notices.subscribe((notice) => {
      if (notice.type === "status" && notice.folder === folder) this.#report(notice.status);
    });
    this.#inBackground(channel.call("track", folder, rules));
  }

  /**
   * The whole folder; it waits for the first snapshot. A path that goes through `capturePaths`, `captureTargets` or
   * `apply` in the meantime comes out as it was before, so a file tool need not wait for it.
   */
  capture(): Promise<Snapshot> {
    return this.#channel.call("capture", this.folder, this.#rules);
  }

  /** The commit that git has checked out now. */
  gitHead(): Promise<string | undefined> {
    return this.#channel.call("gitHead", this.folder);
  }

  /** Exactly these paths, as they are now, ignored or not. Links are not followed. Never waits for a scan. */
  capturePaths(paths: readonly string[]): Promise<Map<string, Entry>> {
    return this.#channel.call("capturePaths", this.folder, this.#rules, paths);
  }

  /**
   * All that writing to these paths can change: the files that their links lead to, and any parent folders that are
   * missing. Pass the keys of the result to `capturePaths` after the write.
   */
  captureTargets(paths: readonly string[]): Promise<Map<string, Entry>> {
    return this.#channel.call("captureTargets", this.folder, this.#rules, paths);
  }

  /**
   * Turns each path from `before` into `after`, under a journal; call it inside `exclusive`. With a missing object
   * or too little disk it rejects before the first write. Log the outcome, then `forget` it.
   */
  apply(changes: readonly FileChange[], note: string): Promise<Applied> {
    return this.#channel.call("apply", this.folder, this.#rules, changes, note);
  }

  /** Finishes each `apply` that a dead process left, and gives every outcome that is not yet forgotten. */
  recover(): Promise<Applied[]> {
    return this.#channel.call("recover", this.folder);
  }

  forget(id: string): Promise<void> {
    return this.#channel.call("forget", this.folder, id);
  }

  /** Runs a move while no other move, in any process, runs in this folder. Not re-entrant. */
  exclusive<T>(run: () => Promise<T>): Promise<T> {
    return whileLocked(this.#lock, run);
  }

  /** Resolves once no move is running in this folder. Tools that write wait for it. */
  unlocked(): Promise<void> {
    return untilUnlocked(this.#lock);
  }

  /** Looks, in the background, for writes that a watcher cannot see. Call it after a turn that ran a command. */
  audit(): void {
    if (this.status.mode === "watch") this.#inBackground(this.#channel.call("audit", this.folder));
  }

  #inBackground(work: Promise<void>): void {
    work.catch((error: unknown) => this.#report({ ...this.status, phase: "failed", error: describeError(error) }));
  }

  #report(status: TrackerStatus): void {
    this.status = status;
    this.changed.emit(status);
  }
}
