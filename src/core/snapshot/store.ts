import { homedir } from "node:os";
import { Channel, type ThreadOptions } from "./channel.ts";
import { DEFAULT_RULES } from "./entries.ts";
import { Tracker } from "./tracker.ts";
import type {
  Entry,
  FileChange,
  Hash,
  LineDiff,
  Merged,
  MergeLabels,
  Needed,
  SnapshotRules,
  SweepResult,
  UncapturedEntry,
} from "./types.ts";

export interface StoreOptions extends ThreadOptions {
  /** Timeloom's data folder, which is left out of snapshots. The store's own folder by default. */
  home?: string;
}

/** Where a project's store lives. */
export function storeDir(projectDataDir: string): string {
  return `${projectDataDir}/store`;
}

/**
 * One project's file contents and snapshots, by hash. Several processes may share it. The work runs in a thread,
 * and whatever a call returns has been written, so a log may name it at once.
 */
export class ObjectStore {
  readonly dir: string;
  readonly #channel: Channel;
  readonly #closing = new AbortController();
  readonly #trackers = new Map<string, Tracker>();

  constructor(dir: string, options: StoreOptions = {}) {
    this.dir = dir;
    this.#channel = new Channel({ dir, home: options.home ?? dir, userHome: homedir() }, options);
  }

  /** Ends background work that is of no use once the store has closed. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  put(bytes: Uint8Array): Promise<Hash> {
    return this.#channel.call("put", bytes);
  }

  /** Rejects with a UserError if the object is missing or damaged. */
  async get(hash: Hash): Promise<Buffer> {
    const bytes = await this.#channel.call("get", hash);
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  has(hash: Hash): Promise<boolean> {
    return this.hasAll([hash]);
  }

  async hasAll(hashes: readonly Hash[]): Promise<boolean> {
    return hashes.length === 0 || this.#channel.call("hasAll", hashes);
  }

  /** The one tracker of a folder. The first call starts its first snapshot, and its rules are the ones that hold. */
  track(folder: string, rules: Partial<SnapshotRules> = {}): Tracker {
    return this.#trackers.getOrInsertComputed(
      folder,
      () => new Tracker(this.#channel, this.dir, folder, { ...DEFAULT_RULES, ...rules }),
    );
  }

  /** Stops tracking a folder that is about to be removed, and drops its stat cache. */
  async untrack(folder: string): Promise<void> {
    this.#trackers.delete(folder);
    await this.#channel.call("untrack", folder);
  }

  /** Every path that differs, parents before children. Nothing is listed below a folder that is not captured. */
  diff(rootA: Hash, rootB: Hash): Promise<FileChange[]> {
    return this.#channel.call("diff", rootA, rootB);
  }

  /** What a snapshot holds at each path. A path outside its folder is "uncaptured". */
  lookup(root: Hash, paths: readonly string[]): Promise<Map<string, Entry>> {
    return this.#channel.call("lookup", root, paths);
  }

  /** The paths that a snapshot did not capture. */
  uncaptured(root: Hash): Promise<Map<string, UncapturedEntry>> {
    return this.#channel.call("uncaptured", root);
  }

  /** A snapshot like `root`, with these entries in place of its own. Paths outside its folder are passed over. */
  amend(root: Hash, entries: ReadonlyMap<string, Entry>): Promise<Hash> {
    return this.#channel.call("amend", root, entries);
  }

  /** Undefined if either side has no lines, or too many. A long file takes seconds, which the screen must not. */
  compare(before: Entry, after: Entry): Promise<LineDiff | undefined> {
    return this.#channel.call("compare", before, after);
  }

  /** Merges stored texts line by line, and stores the result. Without a base, both sides count as new. */
  merge3(base: Hash | undefined, ours: Hash, theirs: Hash, labels: MergeLabels): Promise<Merged> {
    return this.#channel.call("merge3", base, ours, theirs, labels);
  }

  /** Writes a snapshot into an empty folder. A tracker of that folder waits for it, and need not read it again. */
  async fill(folder: string, root: Hash, onProgress?: (done: number, total: number) => void): Promise<void> {
    const stop = this.#channel.notices.subscribe((notice) => {
      if (notice.type === "filling" && notice.folder === folder) onProgress?.(notice.done, notice.total);
    });
    await this.#channel.call("fill", folder, root).finally(stop);
  }

  /** The bytes on disk that each group needs beyond the groups before it. */
  weigh(groups: readonly Needed[]): Promise<number[]> {
    return this.#channel.call("weigh", groups.map(listed));
  }

  /** Removes all but what `mark` names and what this process has used. The order makes it safe beside other processes. */
  async sweep(mark: () => Promise<Needed>, options: { dryRun: boolean }): Promise<SweepResult> {
    const visit = await this.#channel.call("beginSweep");
    return this.#channel.call("sweep", listed(await mark()), visit, options.dryRun);
  }

  /** Abandons a snapshot that is under way; the next launch carries on from what was read. */
  close(): Promise<void> {
    this.#closing.abort();
    return this.#channel.close();
  }
}

function listed(needed: Needed): Needed {
  return { roots: [...needed.roots], blobs: [...needed.blobs] };
}
