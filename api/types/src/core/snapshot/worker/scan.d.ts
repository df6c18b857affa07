import type { Ignore } from "ignore";
import type { SnapshotRules } from "../types.ts";
import type { IgnoreScope } from "./ignore-scope.ts";
import { type Leaf, LiveFolder } from "./live-tree.ts";
import type { Objects } from "./objects.ts";
import type { Touched } from "./touched.ts";
import { type Watch } from "./watch.ts";
export interface ScanContext {
  top: string;
  /** Timeloom's data folder. */
  home: string;
  rules: SnapshotRules;
  excluded: Ignore | undefined;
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
  ctime: number;
}
export declare class TooManyFiles extends Error {}
/** One pass over all or part of a folder. It lists first and reads afterwards, so its size is known before its cost. */
export declare class Scan {
  #private;
  files: number;
  bytes: number;
  readonly unread: Unread[];
  constructor(context: ScanContext, maxFiles?: number);
  /** Without a scope, only touched paths are looked at. */
  listAll(root: LiveFolder, scope: IgnoreScope | undefined): Promise<void>;
  /** Looks again at paths that are known to have changed, given parents first. */
  listChanged(root: LiveFolder, paths: readonly string[]): Promise<void>;
  /** Stores the files that listing found changed. Past the byte limit, the largest are left out. */
  read(objects: Objects): Promise<void>;
}
