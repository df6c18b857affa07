import type { FSWatcher, Stats } from "node:fs";
import type { Entry, Hash, Uncaptured } from "../types.ts";
import type { IgnoreScope } from "./ignore-scope.ts";
import type { Objects } from "./objects.ts";
/** The `ctime` of a leaf whose stat proves nothing about its content. */
export declare const UNTRUSTED = -1;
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
export declare function trustedCtime(ctime: number, readAt: number): number;
export declare function leafOf(entry: Entry, stats?: Stats): Leaf;
export declare function isCurrent({ entry, ctime, mtime, inode }: Leaf, stats: Stats): boolean;
export declare class LiveFolder {
  readonly parent: LiveFolder | undefined;
  readonly path: string;
  readonly children: Map<string, Leaf | LiveFolder>;
  /** An "uncaptured" folder is partial: only the names that are wanted in it are looked at. */
  entry: Entry;
  /** The stored tree; undefined from a change in or below the folder until the next `seal`. */
  tree: Hash | undefined;
  scope: IgnoreScope | undefined;
  watcher: FSWatcher | undefined;
  /** How many paths in and below it were not captured, at the last `seal`. */
  uncaptured: number;
  constructor(parent?: LiveFolder, name?: string);
  get partial(): boolean;
  invalidate(): void;
  folders(): Generator<LiveFolder>;
  /** Stores the trees that have changed. */
  seal(objects: Objects): Promise<Hash>;
  listUncaptured(limit: number, found?: Uncaptured[]): Uncaptured[];
}
