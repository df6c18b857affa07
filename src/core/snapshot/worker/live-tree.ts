import type { FSWatcher, Stats } from "node:fs";
import { childPath } from "../paths.ts";
import type { Entry, Hash, Uncaptured } from "../types.ts";
import type { IgnoreScope } from "./ignore-scope.ts";
import type { Objects } from "./objects.ts";
import { due, pause } from "./slices.ts";
import { putTree } from "./trees.ts";

// What a tracked folder held when it was last looked at. It is the stat cache, and the source of the next snapshot.

/** The `ctime` of a leaf whose stat proves nothing about its content. */
export const UNTRUSTED = -1;

/** Anything but a folder that is entered. */
export interface Leaf {
  entry: Entry;
  ctime: number;
  mtime: number;
  inode: number;
}

/**
 * A write in the same clock tick as a read would leave the stat as it is, so a file that had only just changed is
 * read again next time. Timestamps in whole seconds mean a file system whose tick may be two seconds.
 */
export function trustedCtime(ctime: number, readAt: number): number {
  return readAt - ctime > (ctime % 1000 === 0 ? 2000 : 50) ? ctime : UNTRUSTED;
}

export function leafOf(entry: Entry, stats?: Stats): Leaf {
  return { entry, ctime: UNTRUSTED, mtime: stats?.mtimeMs ?? 0, inode: stats?.ino ?? 0 };
}

export function isCurrent({ entry, ctime, mtime, inode }: Leaf, stats: Stats): boolean {
  if (entry.kind !== "file" || ctime !== stats.ctimeMs || mtime !== stats.mtimeMs || inode !== stats.ino) return false;
  return entry.size === stats.size && entry.mode === (stats.mode & 0o7777);
}

export class LiveFolder {
  readonly parent: LiveFolder | undefined;
  readonly path: string;
  readonly children = new Map<string, Leaf | LiveFolder>();
  /** An "uncaptured" folder is partial: only the names that are wanted in it are looked at. */
  entry: Entry = { kind: "folder", mode: 0o755 };
  /** The stored tree; undefined from a change in or below the folder until the next `seal`. */
  tree: Hash | undefined;
  scope: IgnoreScope | undefined;
  watcher: FSWatcher | undefined;
  /** How many paths in and below it were not captured, at the last `seal`. */
  uncaptured = 0;

  constructor(parent?: LiveFolder, name = "") {
    this.parent = parent;
    this.path = childPath(parent?.path ?? "", name);
  }

  get partial(): boolean {
    return this.entry.kind === "uncaptured";
  }

  invalidate(): void {
    for (let folder: LiveFolder | undefined = this; folder; folder = folder.parent) folder.tree = undefined;
  }

  *folders(): Generator<LiveFolder> {
    yield this;
    for (const child of this.children.values()) if (child instanceof LiveFolder) yield* child.folders();
  }

  /** Stores the trees that have changed. */
  async seal(objects: Objects): Promise<Hash> {
    if (this.tree) return this.tree;
    let uncaptured = 0;
    for (const child of this.children.values()) {
      if (child instanceof LiveFolder && !child.tree) await child.seal(objects);
      if (child.entry.kind === "uncaptured") uncaptured++;
      else if (child instanceof LiveFolder) uncaptured += child.uncaptured;
    }
    if (due()) await pause();
    this.uncaptured = uncaptured;
    this.tree = putTree(objects, this.partial, this.children);
    return this.tree;
  }

  listUncaptured(limit: number, found: Uncaptured[] = []): Uncaptured[] {
    if (this.uncaptured === 0) return found;
    for (const [name, child] of this.children) {
      if (found.length === limit) break;
      if (child.entry.kind === "uncaptured")
        found.push({ path: childPath(this.path, name), reason: child.entry.reason });
      else if (child instanceof LiveFolder) child.listUncaptured(limit, found);
    }
    return found;
  }
}
