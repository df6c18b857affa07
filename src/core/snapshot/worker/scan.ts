import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import type { IgnorePatterns } from "../../ignore-patterns.ts";
import { ABSENT, MAX_OBJECT_BYTES, sameEntry } from "../entries.ts";
import { childPath, nativePath } from "../paths.ts";
import type { Entry, SnapshotRules } from "../types.ts";
import { isLocal, requireRoom } from "./disk.ts";
import type { IgnoreScope } from "./ignore-scope.ts";
import { isCurrent, type Leaf, LiveFolder, leafOf, trustedCtime } from "./live-tree.ts";
import type { Objects } from "./objects.ts";
import { type Preloaded, preload } from "./preload.ts";
import { describe, entryAfter, namesIn, readFile, statOrEntry, UNREADABLE } from "./read-entry.ts";
import { due, pause } from "./slices.ts";
import { Spelling } from "./spelling.ts";
import type { Touched } from "./touched.ts";
import { IGNORED } from "./trees.ts";
import { unwatch, type Watch } from "./watch.ts";

/** The temporary file of a restore that was killed. */
const LEFTOVER = /^\.timeloom-[0-9a-f]{16}\.tmp$/;

export interface ScanContext {
  top: string;
  /** Timeloom's data folder. */
  home: string;
  rules: SnapshotRules;
  excluded: IgnorePatterns | undefined;
  touched: Touched;
  /** Paths of files with several hard links, which can change without an event in their folder. */
  linked: Set<string>;
  watch: Watch | undefined;
  /** Called between slices; `done` is 0 while listing. It throws to abandon the scan. */
  progress(done: number, total: number): void;
}

interface Unread {
  folder: LiveFolder;
  name: string;
  leaf: Leaf;
  size: number;
  mode: number;
  uid: number;
  ctime: number;
}

export class TooManyFiles extends Error {}

/** One pass over all or part of a folder. It lists first and reads afterwards, so its size is known before its cost. */
export class Scan {
  files = 0;
  bytes = 0;
  readonly unread: Unread[] = [];
  readonly #context: ScanContext;
  readonly #maxFiles: number;
  readonly #prefix: string;
  readonly #spelling = new Spelling();
  #preloaded: Preloaded | undefined;

  constructor(context: ScanContext, maxFiles = Number.POSITIVE_INFINITY) {
    this.#context = context;
    this.#maxFiles = maxFiles;
    this.#prefix = join(context.top, "/");
  }

  /** Without a scope, only touched paths are looked at. */
  async listAll(root: LiveFolder, scope: IgnoreScope | undefined): Promise<void> {
    const { top, progress } = this.#context;
    // Such a tree is not watched, so nothing is missed by looking ahead.
    const remote = process.platform === "linux" && !isLocal(nativePath(top));
    if (remote) this.#preloaded = await preload(top, root, (paths) => progress(0, paths));
    await this.#list(root, scope, statSync(nativePath(top)).dev);
  }

  /** Looks again at paths that are known to have changed, given parents first. */
  async listChanged(root: LiveFolder, paths: readonly string[]): Promise<void> {
    const listed = new Set<LiveFolder>();
    for (const path of paths) {
      const names = path.split("/");
      let folder = root;
      for (const [depth, name] of names.entries()) {
        const child = folder.children.get(name);
        if (depth < names.length - 1 && child instanceof LiveFolder) {
          folder = child;
          continue;
        }
        const wanted = !folder.partial || child || this.#context.touched.namesIn(folder.path).has(name);
        if (wanted && !(child instanceof LiveFolder && listed.has(child))) await this.#visit(folder, name, true);
        const visited = folder.children.get(name);
        if (visited instanceof LiveFolder) listed.add(visited);
        break;
      }
      if (due()) await pause();
    }
  }

  /** Stores the files that listing found changed. Past the byte limit, the largest are left out. */
  async read(objects: Objects): Promise<void> {
    const bytes = this.unread.reduce((sum, file) => sum + file.size, 0);
    const { maxBytes } = this.#context.rules;
    requireRoom(objects.dir, Math.min(bytes, maxBytes));
    let excess = bytes - maxBytes;
    if (excess > 0) this.unread.sort((a, b) => b.size - a.size);
    const keep = objects.put.bind(objects);
    let done = 0;
    for (const file of this.unread) {
      const { folder, name, leaf, size } = file;
      if (excess > 0) {
        leaf.entry = { kind: "uncaptured", reason: "large", size, mtime: leaf.mtime };
        excess -= size;
      } else if (folder.children.get(name) === leaf) {
        leaf.entry = readFile(this.#prefix + childPath(folder.path, name), file, keep);
        leaf.ctime = file.ctime;
        if (leaf.entry.kind === "absent" && !folder.partial) folder.children.delete(name);
      }
      done++;
      if (!due()) continue;
      await objects.writer.backlog;
      await this.#pause(done, this.unread.length);
    }
  }

  async #list(folder: LiveFolder, outer: IgnoreScope | undefined, device: number): Promise<void> {
    const full = folder.path === "" ? this.#context.top : this.#prefix + folder.path;
    this.#context.watch?.add(folder, device);
    let names: string[];
    if (folder.partial) {
      folder.scope = outer;
      const wanted = [...this.#wantedIn(folder.path, outer, folder)];
      names = [...new Set([...wanted, ...wanted.map((name) => this.#spelling.of(full, name))])];
    } else {
      names = this.#preloaded?.names.get(full) ?? namesIn(full);
      folder.scope = outer?.enter(full, names, folder.scope);
    }
    for (const name of names) {
      const entering = this.#visit(folder, name, false);
      if (entering) await entering;
      if (due()) await this.#pause(0, this.files);
    }
    const present = new Set(names);
    for (const name of folder.children.keys()) if (!present.has(name)) this.#set(folder, name, undefined);
  }

  /** Gives a promise only for a folder: awaiting each file would slow the scan. */
  #visit(folder: LiveFolder, name: string, changed: boolean): Promise<void> | undefined {
    if (name === ".git" || LEFTOVER.test(name)) return undefined;
    const path = childPath(folder.path, name);
    const full = this.#prefix + path;
    // A name that is not from a listing may be what a file was called before its case was changed.
    const renamed = (changed || folder.partial) && !this.#spelling.isListed(this.#prefix + folder.path, name);
    const stats = renamed ? ABSENT : (this.#preloaded?.stats.get(full) ?? statOrEntry(full));
    if (folder.partial) this.#context.touched.save(path);
    if ("kind" in stats) this.#setEntry(folder, name, stats);
    else if (stats.isDirectory()) return this.#visitFolder(folder, name, path, stats);
    else if (stats.isFile()) this.#visitFile(folder, name, path, stats, changed);
    else this.#setEntry(folder, name, describe(full, stats));
    return undefined;
  }

  async #visitFolder(parent: LiveFolder, name: string, path: string, stats: Stats): Promise<void> {
    const full = this.#prefix + path;
    const excluded = full === this.#context.home || this.#context.excluded?.test(`${path}/`).ignored;
    const scope = excluded ? undefined : parent.scope;
    const ignored = parent.partial || !scope || scope.ignores(full, true);
    const known = parent.children.get(name);
    const reusable = known instanceof LiveFolder && (known.partial === ignored || !known.scope) ? known : undefined;
    if (ignored && this.#wantedIn(path, scope, reusable).size === 0) return this.#setEntry(parent, name, IGNORED);
    const folder = reusable ?? new LiveFolder(parent, name);
    const entry = ignored ? IGNORED : describe(full, stats);
    if (folder !== known) this.#set(parent, name, folder);
    if (!sameEntry(folder.entry, entry)) {
      if (ignored) folder.children.clear();
      folder.entry = entry;
      folder.invalidate();
    }
    try {
      await this.#list(folder, scope, stats.dev);
    } catch (error) {
      if (!isListingError(error)) throw error;
      this.#setEntry(parent, name, entryAfter(error));
    }
  }

  #visitFile(folder: LiveFolder, name: string, path: string, stats: Stats, changed: boolean): void {
    if (++this.files > this.#maxFiles) throw new TooManyFiles();
    const reason = this.#reasonToSkip(folder, name, path, stats.size);
    if (reason) {
      this.#setEntry(folder, name, { kind: "uncaptured", reason, size: stats.size, mtime: stats.mtimeMs });
      return;
    }
    this.bytes += stats.size;
    if (stats.nlink > 1) this.#context.linked.add(path);
    const known = folder.children.get(name);
    if (!changed && known && !(known instanceof LiveFolder) && isCurrent(known, stats)) return;
    const leaf = leafOf(UNREADABLE, stats);
    this.#set(folder, name, leaf);
    const ctime = trustedCtime(stats.ctimeMs, Date.now());
    this.unread.push({ folder, name, leaf, size: stats.size, mode: stats.mode, uid: stats.uid, ctime });
  }

  /** Small files are captured even if git ignores them, so most files are never matched against a pattern. */
  #reasonToSkip(folder: LiveFolder, name: string, path: string, size: number): "ignored" | "large" | undefined {
    const { rules, excluded, touched } = this.#context;
    const { scope } = folder;
    let reason: "ignored" | "large" | undefined;
    if (excluded?.test(path).ignored) reason = "ignored";
    else if (size > rules.maxFileBytes) reason = "large";
    else if (size > rules.maxIgnoredFileBytes && scope?.ignores(this.#prefix + path, false)) {
      reason = scope.trackedNames(this.#prefix + folder.path).has(name) ? undefined : "ignored";
    }
    if (!reason || size > MAX_OBJECT_BYTES || !touched.namesIn(folder.path).has(name)) return reason;
    touched.save(path);
    return undefined;
  }

  /** In an ignored folder: what tools touched, what git tracks, and what it tracked a moment ago. */
  #wantedIn(path: string, scope: IgnoreScope | undefined, known: LiveFolder | undefined): Set<string> {
    return new Set([
      ...this.#context.touched.namesIn(path),
      ...(scope?.trackedNames(this.#prefix + path) ?? []),
      ...(known?.partial ? known.children.keys() : []),
    ]);
  }

  #setEntry(folder: LiveFolder, name: string, entry: Entry): void {
    const known = folder.children.get(name);
    if (known && !(known instanceof LiveFolder) && sameEntry(known.entry, entry)) return;
    this.#set(folder, name, entry === ABSENT && !folder.partial ? undefined : leafOf(entry));
  }

  #set(folder: LiveFolder, name: string, child: Leaf | LiveFolder | undefined): void {
    const known = folder.children.get(name);
    if (known === child) return;
    if (known instanceof LiveFolder) unwatch(known);
    if (child) folder.children.set(name, child);
    else folder.children.delete(name);
    folder.invalidate();
  }

  async #pause(done: number, total: number): Promise<void> {
    await pause();
    this.#context.progress(done, total);
  }
}

function isListingError(error: unknown): boolean {
  return error instanceof Error && "syscall" in error && error.syscall === "scandir";
}
