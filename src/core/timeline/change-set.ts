import * as v from "valibot";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { ChangeSet } from "../session/file-records.ts";
import { sameEntry } from "../snapshot/entries.ts";
import { splitPath } from "../snapshot/paths.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import { type Entry, FileChange, type Hash } from "../snapshot/types.ts";

const MAX_INLINE = 6;
const Changes = v.array(FileChange);

/** Folders that come and go with their files are not worth counting or naming. */
export function isFileChange({ before, after }: FileChange): boolean {
  return [before, after].some(({ kind }) => kind !== "folder" && kind !== "absent");
}

export function isCaptured({ before, after }: FileChange): boolean {
  return before.kind !== "uncaptured" && after.kind !== "uncaptured";
}

export function differs({ before, after }: FileChange): boolean {
  return !sameEntry(before, after);
}

/** The size of both of its sides. */
export function bytesOf({ before, after }: FileChange): number {
  return (before.kind === "file" ? before.size : 0) + (after.kind === "file" ? after.size : 0);
}

export function countFiles(set: ChangeSet): number {
  return Array.isArray(set) ? set.filter(isFileChange).length : set.files;
}

export function hasChanges(set: ChangeSet | undefined): set is ChangeSet {
  return set !== undefined && (!Array.isArray(set) || set.length > 0);
}

export async function packChanges(store: ObjectStore, changes: FileChange[]): Promise<ChangeSet> {
  if (changes.length <= MAX_INLINE) return changes;
  return { blob: await store.put(Buffer.from(JSON.stringify(changes))), files: countFiles(changes) };
}

/** The panel, the status line and a plan read the same list one after the other, and it may hold thousands of paths. */
let lastUnpacked: { blob: Hash; changes: WeakRef<readonly FileChange[]> } | undefined;

export async function unpackChanges(store: ObjectStore, set: ChangeSet): Promise<readonly FileChange[]> {
  if (Array.isArray(set)) return set;
  const { blob } = set;
  await requireObjects(store, [blob]);
  const known = lastUnpacked?.blob === blob && lastUnpacked.changes.deref();
  const changes = known || v.parse(Changes, JSON.parse((await store.get(blob)).toString()));
  lastUnpacked = { blob, changes: new WeakRef(changes) };
  return changes;
}

export function hashesOf(entries: readonly Entry[]): Hash[] {
  return entries.flatMap((entry) => (entry.kind === "file" ? [entry.hash] : []));
}

export async function requireObjects(store: ObjectStore, hashes: readonly Hash[]): Promise<void> {
  if (await store.hasAll(hashes)) return;
  throw new UserError(
    t(
      "The files of this checkpoint are missing from the store, so nothing was changed. Its snapshots may have expired.",
      "存储中缺少该检查点的文件，因此未作任何改动。其快照可能已过期。",
    ),
    t("The conversation can still be restored on its own.", "仍可以只恢复对话。"),
  );
}

/** A change together with what was done to its path before it, if anything. */
export function joinChanges(earlier: FileChange | undefined, { path, before, after }: FileChange): FileChange {
  return { path, before: earlier?.before ?? before, after };
}

/** Each path's first `before` with its last `after`, without the paths that end as they began. */
export function netChanges(changes: Iterable<FileChange>): FileChange[] {
  const net = new Map<string, FileChange>();
  for (const change of changes) net.set(change.path, joinChanges(net.get(change.path), change));
  return [...net.values()].filter(differs).sort(byPath);
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

/** The folders above a path, nearest first. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = [];
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
    ancestors.push(path.slice(0, end));
  }
  return ancestors;
}

/** The folders above any of the paths. */
export function foldersAbove(paths: Iterable<string>): Set<string> {
  const parents = new Set(Array.from(paths, (path) => splitPath(path)[0]));
  return new Set(parents.values().flatMap((parent) => ancestorsOf(`${parent}/`)));
}

export function isOutside(path: string): boolean {
  return path.startsWith("/");
}
