import type { Entry, FileChange, Hash, UncapturedEntry } from "../types.ts";
import type { Objects } from "./objects.ts";
/** A name in a stored folder. An ignored folder is "uncaptured", and has a `tree` if it holds tracked paths. */
export interface Item {
  entry: Entry;
  tree?: Hash;
}
/** In a `partial` tree a name that is not listed is unknown rather than absent. */
export interface Tree {
  partial: boolean;
  items: Map<string, Item>;
}
export declare const IGNORED: Entry;
export declare function putTree(objects: Objects, partial: boolean, items: ReadonlyMap<string, Item>): Hash;
/** The bytes have been checked against their hash, so they are as `putTree` wrote them. */
export declare function parseTree(bytes: Buffer): Tree;
export declare function diffTrees(objects: Objects, rootA: Hash, rootB: Hash): Promise<FileChange[]>;
export declare function lookUp(objects: Objects, root: Hash, paths: readonly string[]): Map<string, Entry>;
export declare function uncapturedIn(objects: Objects, root: Hash): Promise<Map<string, UncapturedEntry>>;
export declare function amendTree(objects: Objects, root: Hash, entries: ReadonlyMap<string, Entry>): Hash;
