import { isAbsolute } from "node:path";
import { ABSENT, sameEntry } from "../entries.ts";
import { childPath } from "../paths.ts";
import type { Entry, FileChange, Hash, UncapturedEntry } from "../types.ts";
import type { Objects } from "./objects.ts";
import { due, pause } from "./slices.ts";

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

type Row = [name: string, entry: Entry, tree?: Hash];

export const IGNORED: Entry = { kind: "uncaptured", reason: "ignored" };

export function putTree(objects: Objects, partial: boolean, items: ReadonlyMap<string, Item>): Hash {
  const rows = Array.from(items, ([name, { entry, tree }]): Row => (tree ? [name, entry, tree] : [name, entry]));
  rows.sort((a, b) => (a[0] < b[0] ? -1 : 1));
  return objects.put(Buffer.from(JSON.stringify({ partial, rows })));
}

/** The bytes have been checked against their hash, so they are as `putTree` wrote them. */
export function parseTree(bytes: Buffer): Tree {
  const { partial, rows }: { partial: boolean; rows: Row[] } = JSON.parse(bytes.toString());
  return { partial, items: new Map(rows.map(([name, entry, tree]) => [name, { entry, tree }])) };
}

function contents(objects: Objects, item: Item): Tree {
  if (item.tree) return parseTree(objects.get(item.tree));
  return { partial: item.entry.kind === "uncaptured" && item.entry.size === undefined, items: new Map() };
}

function child(tree: Tree, name: string): Item {
  return tree.items.get(name) ?? { entry: tree.partial ? IGNORED : ABSENT };
}

function top(root: Hash): Item {
  return { entry: IGNORED, tree: root };
}

export async function diffTrees(objects: Objects, rootA: Hash, rootB: Hash): Promise<FileChange[]> {
  const changes: FileChange[] = [];
  async function compare(folder: string, itemA: Item, itemB: Item): Promise<void> {
    if (due()) await pause();
    const [a, b] = [contents(objects, itemA), contents(objects, itemB)];
    const names = new Set([...a.items.keys(), ...b.items.keys()]);
    for (const name of [...names].sort()) {
      if ((a.partial && !a.items.has(name)) || (b.partial && !b.items.has(name))) continue;
      const [before, after] = [child(a, name), child(b, name)];
      const path = childPath(folder, name);
      if (!sameEntry(before.entry, after.entry)) changes.push({ path, before: before.entry, after: after.entry });
      if (before.tree !== after.tree) await compare(path, before, after);
    }
  }
  if (rootA !== rootB) await compare("", top(rootA), top(rootB));
  return changes;
}

export function lookUp(objects: Objects, root: Hash, paths: readonly string[]): Map<string, Entry> {
  const opened = new Map<Item, Tree>();
  const start = top(root);
  function step(item: Item, name: string): Item {
    const tree = opened.getOrInsertComputed(item, () => contents(objects, item));
    return child(tree, name);
  }
  return new Map(paths.map((path) => [path, isAbsolute(path) ? IGNORED : path.split("/").reduce(step, start).entry]));
}

export async function uncapturedIn(objects: Objects, root: Hash): Promise<Map<string, UncapturedEntry>> {
  const found = new Map<string, UncapturedEntry>();
  const folders = new Map([["", root]]);
  for (const [folder, hash] of folders) {
    for (const [name, { entry, tree }] of parseTree(objects.get(hash)).items) {
      if (entry.kind === "uncaptured") found.set(childPath(folder, name), entry);
      else if (tree) folders.set(childPath(folder, name), tree);
    }
    if (due()) await pause();
  }
  return found;
}

/** Entries to put in a tree, by name. */
interface Patch {
  entry?: Entry;
  below: Map<string, Patch>;
}

export function amendTree(objects: Objects, root: Hash, entries: ReadonlyMap<string, Entry>): Hash {
  const patch: Patch = { below: new Map() };
  for (const [path, entry] of entries) {
    if (isAbsolute(path)) continue;
    let at = patch;
    for (const name of path.split("/")) {
      const next = at.below.getOrInsertComputed(name, () => ({ below: new Map() }));
      at = next;
    }
    at.entry = entry;
  }
  return patched(objects, top(root), patch).tree ?? root;
}

function patched(objects: Objects, item: Item, patch: Patch): Item {
  if (patch.entry && patch.entry.kind !== "folder") return { entry: patch.entry };
  if (!patch.entry && patch.below.size === 0) return item;
  const tree = contents(objects, item);
  for (const [name, inner] of patch.below) {
    const result = patched(objects, child(tree, name), inner);
    if (result.entry.kind === "absent" && !tree.partial) tree.items.delete(name);
    else tree.items.set(name, result);
  }
  if (tree.partial) {
    return tree.items.size === 0 ? item : { entry: item.entry, tree: putTree(objects, true, tree.items) };
  }
  if (!patch.entry && !item.tree && tree.items.size === 0) return item;
  const entry: Entry = patch.entry ?? (item.tree ? item.entry : { kind: "folder", mode: 0o755 });
  return { entry, tree: putTree(objects, false, tree.items) };
}
