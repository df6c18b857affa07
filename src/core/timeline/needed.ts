import type { ChangeSet, FileRecord } from "../session/file-records.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Hash } from "../snapshot/types.ts";
import { hashesOf, unpackChanges } from "./change-set.ts";

// What retention needs to know of a session's file records.

/** The objects that rewinding to any of these records may read. */
export async function neededObjects(
  records: readonly FileRecord[],
  store: ObjectStore,
): Promise<{ roots: Set<Hash>; blobs: Set<Hash> }> {
  const roots = new Set<Hash>();
  const blobs = new Set<Hash>();
  const addChanges = async (set: ChangeSet | undefined): Promise<void> => {
    if (!set) return;
    if (!Array.isArray(set)) {
      if (!(await store.has(set.blob))) return;
      blobs.add(set.blob);
    }
    for (const { before, after } of await unpackChanges(store, set)) {
      for (const hash of hashesOf([before, after])) blobs.add(hash);
    }
  };
  for (const logged of records) {
    const record = logged.type === "moving" ? logged.move : logged;
    if ("root" in record && record.root) roots.add(record.root);
    if ("changes" in record) await addChanges(record.changes);
    if (record.type === "move") await addChanges(record.merge?.taken);
    if (record.type === "stepEnd") await addChanges(record.unsure);
    if (record.type !== "step") continue;
    for (const hash of hashesOf(record.entries?.map(([, entry]) => entry) ?? [])) blobs.add(hash);
  }
  return { roots, blobs };
}

/** The snapshot that a branch's own folder was made from. While the folder still equals it, it holds no work. */
export function forkRoot(records: readonly FileRecord[]): Hash | undefined {
  const made = records.findLast((record) => record.type === "move" && record.formerFolder !== undefined);
  return made?.type === "move" ? made.root : undefined;
}

/** The snapshots of other branches that these records merged whole, leaving out merges that were rewound since. */
export function mergedRoots(records: readonly FileRecord[]): { session: string; root: Hash }[] {
  const merged: { session: string; root: Hash }[] = [];
  let rewoundTo: string | undefined;
  for (const record of records.toReversed()) {
    if (!("id" in record)) continue;
    if (rewoundTo === undefined && record.type === "move") {
      if (record.merge?.root) merged.push({ session: record.merge.session, root: record.merge.root });
      if (record.code) rewoundTo = record.to;
    }
    if (record.id === rewoundTo) rewoundTo = undefined;
  }
  return merged;
}
