import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../errors.ts";
import { formatBytes } from "../../format.ts";
import { t } from "../../i18n.ts";
import { MAX_OBJECT_BYTES } from "../entries.ts";
import { headCommit } from "../git-files.ts";
import { trackedPath } from "../paths.ts";
import type { Notice, WorkerSetup } from "../protocol.ts";
import type {
  Applied,
  Entry,
  FileChange,
  Hash,
  LineDiff,
  Merged,
  MergeLabels,
  Needed,
  Snapshot,
  SnapshotRules,
  SweepResult,
  UncapturedEntry,
} from "../types.ts";
import { Lease } from "./lease.ts";
import { Objects } from "./objects.ts";
import { PathReader } from "./path-reader.ts";
import { due, pause, throttled } from "./slices.ts";
import { statCacheFile } from "./stat-cache.ts";
import { touchedFile } from "./touched.ts";
import { TrackedFolder } from "./tracked-folder.ts";
import { amendTree, diffTrees, lookUp, uncapturedIn } from "./trees.ts";
import { writeTargets } from "./write-targets.ts";

/** What the worker thread does for an ObjectStore and its trackers, which describe each method. */
export class Service {
  readonly #setup: WorkerSetup;
  readonly #notify: (notice: Notice) => void;
  readonly #lease: Lease;
  readonly #objects: Objects;
  readonly #folders = new Map<string, TrackedFolder>();
  readonly #fills = new Map<string, Promise<void>>();
  readonly #restores = new Set<Promise<unknown>>();
  readonly #recoveries = new Map<string, Promise<Applied[]>>();
  #indexed: Promise<void> | undefined;

  private constructor(setup: WorkerSetup, notify: (notice: Notice) => void, lease: Lease) {
    this.#setup = setup;
    this.#notify = notify;
    this.#lease = lease;
    this.#objects = new Objects(join(setup.dir, "packs"));
    lease.renewed.subscribe(() => this.#objects.afterOthersSweep());
  }

  static async open(setup: WorkerSetup, notify: (notice: Notice) => void): Promise<Service> {
    return new Service(setup, notify, await Lease.take(setup.dir));
  }

  put(bytes: Uint8Array): Hash {
    if (bytes.length > MAX_OBJECT_BYTES) {
      const limit = formatBytes(MAX_OBJECT_BYTES);
      throw new UserError(t(`Nothing over ${limit} can be stored.`, `无法保存超过 ${limit} 的内容。`));
    }
    this.#lease.require();
    return this.#flushed(this.#objects.put(bytes));
  }

  /** A copy, since sending a view would send the whole frame behind it. */
  get(hash: Hash): Uint8Array {
    return new Uint8Array(this.#objects.get(hash));
  }

  hasAll(hashes: readonly Hash[]): boolean {
    return this.#flushed(hashes.every((hash) => this.#objects.has(hash)));
  }

  diff(rootA: Hash, rootB: Hash): Promise<FileChange[]> {
    return diffTrees(this.#objects, rootA, rootB);
  }

  lookup(root: Hash, paths: readonly string[]): Map<string, Entry> {
    return lookUp(this.#objects, root, paths);
  }

  uncaptured(root: Hash): Promise<Map<string, UncapturedEntry>> {
    return uncapturedIn(this.#objects, root);
  }

  amend(root: Hash, entries: ReadonlyMap<string, Entry>): Hash {
    return this.#flushed(amendTree(this.#objects, root, entries));
  }

  async compare(before: Entry, after: Entry): Promise<LineDiff | undefined> {
    const { compare } = await import("./compare.ts");
    return compare(this.#objects, before, after);
  }

  async merge3(base: Hash | undefined, ours: Hash, theirs: Hash, labels: MergeLabels): Promise<Merged> {
    const { merge3 } = await import("./merge.ts");
    const objects = this.#objects;
    const merged = merge3(base ? objects.get(base) : Buffer.alloc(0), objects.get(ours), objects.get(theirs), labels);
    if (!merged) return { kind: "unmergeable" };
    return { kind: merged.clean ? "clean" : "conflict", hash: this.put(merged.bytes), size: merged.bytes.length };
  }

  /** Answers at once: a pending call would keep the process alive. The outcome arrives as a status. */
  track(folder: string, rules: SnapshotRules): void {
    this.#tracked(folder, rules);
  }

  async untrack(folder: string): Promise<void> {
    const [tracked, filling] = [this.#folders.get(folder), this.#fills.get(folder)];
    this.#folders.delete(folder);
    this.#fills.delete(folder);
    await Promise.allSettled([filling, tracked?.close({ save: false })]);
    rmSync(statCacheFile(this.#setup.dir, folder), { force: true });
    rmSync(touchedFile(this.#setup.dir, folder), { force: true });
  }

  async capture(folder: string, rules: SnapshotRules): Promise<Snapshot> {
    // A folder that could not be filled has no snapshot: its missing files would pass for deleted ones.
    const [snapshot] = await Promise.all([this.#tracked(folder, rules).capture(), this.#fills.get(folder)]);
    return snapshot;
  }

  gitHead(folder: string): string | undefined {
    return headCommit(folder);
  }

  async capturePaths(folder: string, rules: SnapshotRules, paths: readonly string[]): Promise<Map<string, Entry>> {
    await this.#fills.get(folder);
    const tracked = this.#tracked(folder, rules);
    const entries = new Map<string, Entry>();
    const reader = new PathReader(folder);
    for (const given of paths) {
      const path = trackedPath(folder, given);
      const entry = reader.entryAt(path, (bytes) => this.#objects.put(bytes));
      tracked.touch(path, entry);
      entries.set(path, entry);
      if (paths.length > 10 && due()) await pause();
    }
    return this.#flushed(entries);
  }

  async captureTargets(folder: string, rules: SnapshotRules, paths: readonly string[]): Promise<Map<string, Entry>> {
    await this.#fills.get(folder);
    const targets = paths.flatMap((path) => writeTargets(folder, path));
    const entries = await this.capturePaths(folder, rules, targets);
    this.#folders.get(folder)?.keepFollowing(targets);
    return entries;
  }

  apply(folder: string, rules: SnapshotRules, changes: readonly FileChange[], note: string): Promise<Applied> {
    const tracked = this.#tracked(folder, rules);
    for (const { path, before } of changes) tracked.touch(path, before);
    return this.#restoring(async ({ apply }) => {
      await this.#fills.get(folder);
      return apply(this.#setup.dir, this.#objects, folder, changes, note);
    });
  }

  async recover(folder: string): Promise<Applied[]> {
    if (readdirSync(join(this.#setup.dir, "journals")).length === 0) return [];
    // Shared, so that none is left waiting for the lock while a move that holds it waits for a snapshot.
    const recovery =
      this.#recoveries.get(folder) ??
      this.#restoring(({ recover }) => recover(this.#setup.dir, this.#objects, folder)).finally(() =>
        this.#recoveries.delete(folder),
      );
    this.#recoveries.set(folder, recovery);
    return recovery;
  }

  async forget(folder: string, id: string): Promise<void> {
    const { Journal } = await import("./journal.ts");
    new Journal(this.#setup.dir, folder).forget(id);
  }

  audit(folder: string): void {
    this.#folders.get(folder)?.startAudit();
  }

  fill(folder: string, root: Hash): Promise<void> {
    const progress = throttled((done, total) => this.#notify({ type: "filling", folder, done, total }));
    const filling = import("./fill.ts").then(({ fill }) =>
      fill(this.#setup.dir, this.#objects, folder, root, progress),
    );
    this.#fills.set(folder, filling);
    this.#folders.get(folder)?.waitFor(filling);
    return filling;
  }

  async weigh(groups: readonly Needed[]): Promise<number[]> {
    const { weigh } = await import("./sweep.ts");
    return weigh(this.#objects, groups);
  }

  beginSweep(): string | undefined {
    return this.#lease.alone();
  }

  async sweep(needed: Needed, token: string | undefined, dryRun: boolean): Promise<SweepResult> {
    const { sweep } = await import("./sweep.ts");
    return sweep(this.#objects, this.#lease, needed, { token, dryRun });
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#restores);
    await Promise.all(Array.from(this.#folders.values(), (tracked) => tracked.close({ save: true })));
    this.#objects.writer.roll();
    this.#lease.release();
  }

  #tracked(folder: string, rules: SnapshotRules): TrackedFolder {
    this.#lease.require();
    const known = this.#folders.get(folder);
    if (known) return known;
    const tracked = new TrackedFolder(this.#setup, this.#objects, folder, rules, (status) =>
      this.#notify({ type: "status", folder, status }),
    );
    this.#folders.set(folder, tracked);
    this.#indexed ??= this.#objects.load();
    tracked.waitFor(Promise.all([this.#indexed, this.#fills.get(folder), this.recover(folder)]));
    void tracked.refresh();
    return tracked;
  }

  /** Closing waits for these, so that quitting never leaves a restore half done. */
  #restoring<T>(run: (module: typeof import("./restore.ts")) => Promise<T>): Promise<T> {
    const restore = import("./restore.ts").then(run).finally(() => this.#restores.delete(restore));
    this.#restores.add(restore);
    return restore;
  }

  #flushed<T>(result: T): T {
    this.#objects.writer.flush();
    return result;
  }
}
