import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { describeError, hasCode, UserError } from "../../errors.ts";
import { t } from "../../i18n.ts";
import { IgnorePatterns } from "../../ignore-patterns.ts";
import { headCommit } from "../git-files.ts";
import type { WorkerSetup } from "../protocol.ts";
import type { Entry, Hash, Snapshot, SnapshotRules, TrackerStatus } from "../types.ts";
import { audit, hasDrifted } from "./audit.ts";
import { explain } from "./failures.ts";
import { IgnoreScope } from "./ignore-scope.ts";
import { type Leaf, LiveFolder } from "./live-tree.ts";
import type { Objects } from "./objects.ts";
import { Scan, type ScanContext, TooManyFiles } from "./scan.ts";
import { due, pause, throttled } from "./slices.ts";
import { loadStatCache, saveStatCache } from "./stat-cache.ts";
import { Touched } from "./touched.ts";
import { amendTree, IGNORED } from "./trees.ts";
import { unwatch, Watch } from "./watch.ts";
import { followLinks } from "./write-targets.ts";

/** The end of the turn that asked for it is drawn first. */
const AUDIT_AFTER_MS = 50;
/** Reading this many files again at the next launch costs less than saving the stat cache now. */
const UNSAVED_READS = 100;

/** Keeps the live tree of one folder up to date, and makes snapshots from it. */
export class TrackedFolder {
  readonly #setup: WorkerSetup;
  readonly #objects: Objects;
  readonly #context: ScanContext;
  readonly #onStatus: (status: TrackerStatus) => void;
  /** For each capture under way, the entries that paths had before a tool or a move wrote to them. */
  readonly #pins = new Set<Map<string, Entry>>();
  #status: TrackerStatus = { phase: "listing", mode: "scan", done: 0, total: 0, uncaptured: [], uncapturedCount: 0 };
  #root = new LiveFolder();
  #scope: IgnoreScope | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #prerequisite: Promise<unknown> = Promise.resolve();
  #nextRefresh: Promise<Hash> | undefined;
  #first = true;
  #needsFullScan = true;
  #canWatch = process.platform === "linux";
  #losses = 0;
  #unsavedReads = 0;
  #auditing: Promise<void> | undefined;
  #closed = false;

  constructor(
    setup: WorkerSetup,
    objects: Objects,
    top: string,
    rules: SnapshotRules,
    onStatus: (status: TrackerStatus) => void,
  ) {
    this.#setup = setup;
    this.#objects = objects;
    this.#onStatus = onStatus;
    const report = throttled((done, total) => this.#report({ phase: done > 0 ? "reading" : "listing", done, total }));
    this.#context = {
      top,
      home: setup.home,
      rules,
      excluded: rules.exclude.length > 0 ? new IgnorePatterns(rules.exclude.join("\n")) : undefined,
      touched: new Touched(setup.dir, top),
      linked: new Set(),
      watch: undefined,
      progress: (done, total) => {
        if (this.#closed) throw new Error("The folder is no longer tracked.");
        if (this.#first) report(done, total);
      },
    };
  }

  /** No snapshot is taken until `work`, which writes to the folder, is over. Its failure is reported by its caller. */
  waitFor(work: Promise<unknown>): void {
    this.#prerequisite = Promise.allSettled([this.#prerequisite, work]);
  }

  async capture(): Promise<Snapshot> {
    const gitHead = headCommit(this.#context.top);
    const pins = new Map<string, Entry>();
    this.#pins.add(pins);
    try {
      const root = amendTree(this.#objects, await this.refresh(), pins);
      this.#objects.writer.flush();
      return { root, gitHead };
    } finally {
      this.#pins.delete(pins);
    }
  }

  /** Notes that a path, now as `entry` says, is about to be written or has just been. */
  touch(path: string, entry: Entry): void {
    if (isAbsolute(path) || path.split("/").includes(".git")) return;
    for (const pins of this.#pins) if (!pins.has(path)) pins.set(path, entry);
    if (entry.kind !== "folder" && this.#context.touched.add(path)) this.#context.watch?.mark(path);
  }

  /** Remembers touched paths for later launches. A scan would, where the rules leave them out, but none may follow. */
  keepFollowing(paths: readonly string[]): void {
    for (const path of paths) this.#context.touched.save(path);
  }

  /** The folder as it is at some time after this call. Callers that are waiting together share one pass. */
  refresh(): Promise<Hash> {
    if (this.#nextRefresh) return this.#nextRefresh;
    const refresh = this.#queue.then(async () => {
      await this.#prerequisite;
      this.#nextRefresh = undefined;
      return this.#update();
    });
    this.#nextRefresh = refresh;
    this.#queue = refresh.catch((error: unknown) => this.#fail(error));
    return refresh;
  }

  startAudit(): void {
    this.#auditing ??= this.#audit()
      .catch((error: unknown) => this.#fail(error))
      .finally(() => {
        this.#auditing = undefined;
      });
  }

  /** With `save`, what has been read so far need not be read at the next launch. */
  async close(options: { save: boolean }): Promise<void> {
    this.#closed = true;
    if (!options.save) {
      await this.#queue;
      this.#stopWatching();
    } else if (this.#unsavedReads > UNSAVED_READS) {
      await this.#save();
    }
  }

  async #audit(): Promise<void> {
    await wait(AUDIT_AFTER_MS);
    if (this.#closed) return;
    for (const path of audit(this.#context.top, this.#root)) {
      if (path !== undefined) this.#context.watch?.mark(path);
      if (!due()) continue;
      await pause();
      await this.#queue;
      if (this.#closed) return;
    }
  }

  async #update(): Promise<Hash> {
    const { top } = this.#context;
    this.#context.progress(0, 0);
    if (!existsSync(top)) throw missingFolder(top);
    if (this.#first) await this.#begin();
    if (this.#losses !== this.#objects.losses) this.#forgetAll();
    const dirty = await this.#context.watch?.takeDirty();
    const everything = this.#needsFullScan;
    // Stays set if this pass fails, since the changed paths have been taken.
    this.#needsFullScan = true;
    const scan = (dirty && !everything && (await this.#listChanged(dirty))) || (await this.#listAll());
    if (this.#context.watch?.broken) this.#stopWatching();
    this.#unsavedReads += scan.unread.length;
    await scan.read(this.#objects);
    const root = await this.#root.seal(this.#objects);
    this.#objects.writer.flush();
    this.#needsFullScan = false;
    this.#report({
      phase: "ready",
      mode: this.#root.partial ? "edited" : this.#context.watch ? "watch" : "scan",
      ...(this.#first && { done: scan.files, total: scan.files }),
      uncaptured: this.#root.listUncaptured(100),
      uncapturedCount: this.#root.uncaptured,
      error: undefined,
    });
    if (this.#first && scan.unread.length > UNSAVED_READS) this.#saveSoon();
    this.#first = false;
    return root;
  }

  async #begin(): Promise<void> {
    const { top } = this.#context;
    if (join(followLinks(this.#setup.userHome), "/").startsWith(join(followLinks(top), "/"))) {
      this.#fallBack("home");
      return;
    }
    this.#scope = IgnoreScope.around(top);
    await loadStatCache(this.#setup.dir, top, this.#root, this.#objects);
  }

  async #listAll(): Promise<Scan> {
    const { rules, top, watch } = this.#context;
    const mayWatch = this.#canWatch && !watch && !this.#root.partial;
    const maxFiles = this.#first && !this.#root.partial ? rules.maxFiles : Number.POSITIVE_INFINITY;
    const scan = new Scan(this.#context, mayWatch ? Math.min(rules.watchFrom - 1, maxFiles) : maxFiles);
    this.#context.linked.clear();
    try {
      await scan.listAll(this.#root, this.#scope);
      if (!this.#first || this.#root.partial || scan.bytes <= rules.maxBytes) return scan;
      this.#fallBack("huge");
    } catch (error) {
      if (!(error instanceof TooManyFiles)) throw error;
      // A folder must be watched before it is listed, so a tree that turns out to be large is listed again.
      if (mayWatch) this.#context.watch = new Watch(top, join(this.#setup.dir, "tmp"));
      else this.#fallBack("huge");
    }
    return this.#listAll();
  }

  async #listChanged(dirty: string[]): Promise<Scan | undefined> {
    const { linked, top } = this.#context;
    const drifted = [...linked].filter((path) => {
      const leaf = this.#leafAt(path);
      if (!leaf) linked.delete(path);
      return leaf && hasDrifted(leaf, join(top, path));
    });
    const knownLinks = linked.size;
    const scan = new Scan(this.#context);
    await scan.listChanged(this.#root, [...new Set([...dirty, ...drifted])].sort());
    // Making a hard link raises no event for the file's first name, which only a full scan can find.
    return linked.size > knownLinks ? undefined : scan;
  }

  #leafAt(path: string): Leaf | undefined {
    let at: Leaf | LiveFolder | undefined = this.#root;
    for (const name of path.split("/")) at = at instanceof LiveFolder ? at.children.get(name) : undefined;
    return at instanceof LiveFolder ? undefined : at;
  }

  #fallBack(fallback: "home" | "huge"): void {
    this.#stopWatching();
    this.#scope = undefined;
    this.#root = new LiveFolder();
    this.#root.entry = IGNORED;
    this.#report({ mode: "edited", fallback });
  }

  /** Part of the store has been lost, so everything is read, and stored again where need be. */
  #forgetAll(): void {
    const { entry } = this.#root;
    unwatch(this.#root);
    this.#root = new LiveFolder();
    this.#root.entry = entry;
    this.#needsFullScan = true;
    this.#losses = this.#objects.losses;
  }

  #stopWatching(): void {
    unwatch(this.#root);
    this.#context.watch?.close();
    this.#context.watch = undefined;
    this.#canWatch = false;
  }

  /** After the captures that were waiting for the first snapshot have had their turn. */
  #saveSoon(): void {
    setTimeout(() => {
      if (!this.#closed) this.#save().catch((error: unknown) => this.#fail(error));
    }, 1000);
  }

  async #save(): Promise<void> {
    const reads = this.#unsavedReads;
    try {
      this.#objects.writer.flush();
      await saveStatCache(this.#setup.dir, this.#context.top, this.#root);
      this.#unsavedReads -= reads;
    } catch (error) {
      // It is only a cache, and a full disk must not stop the program from quitting.
      if (!hasCode(error, "ENOSPC", "EDQUOT", "EFBIG", "ENOENT")) throw error;
    }
  }

  #fail(error: unknown): void {
    if (!this.#closed) this.#report({ phase: "failed", error: describeError(explain(error, this.#setup.dir)) });
  }

  #report(change: Partial<TrackerStatus>): void {
    const status = { ...this.#status, ...change };
    if (JSON.stringify(status) !== JSON.stringify(this.#status)) this.#onStatus(status);
    this.#status = status;
  }
}

function missingFolder(folder: string): UserError {
  return new UserError(
    t(`The folder ${folder} no longer exists.`, `文件夹 ${folder} 已不存在。`),
    t("Put it back, or start Timeloom where the files are now.", "请恢复该文件夹，或在文件现在的位置启动 Timeloom。"),
  );
}
