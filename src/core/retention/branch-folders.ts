import { lstat, readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { GENERATED_FOLDERS } from "../snapshot/entries.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { FileChange, Hash, Snapshot, SnapshotRules } from "../snapshot/types.ts";
import { branchPlaces } from "../workspace/places.ts";
import { hasOwnObjects } from "../workspace/private-repository.ts";

export interface FolderCheck {
  store: ObjectStore;
  dataDir: string;
  rules: Partial<SnapshotRules>;
  folder: string;
  /** Snapshots whose files live on elsewhere: the one that the folder was made from, and those that were merged. */
  safe: readonly Hash[];
}

/** The snapshot of a branch's folder, if removing the folder loses nothing. It goes by the disk, not by the log. */
export async function disposableSnapshot({
  store,
  dataDir,
  rules,
  folder,
  safe,
}: FolderCheck): Promise<Snapshot | undefined> {
  if (hasOwnObjects(branchPlaces(dataDir, folder).top)) return undefined;
  const tracker = store.track(folder, rules);
  const snapshot = await tracker.capture();
  const uncaptured = [...(await store.uncaptured(snapshot.root)).keys()];
  if (tracker.status.mode === "edited" || uncaptured.some((path) => !GENERATED_FOLDERS.includes(basename(path)))) {
    return undefined;
  }
  for (const root of safe) {
    if ((await store.has(root)) && !(await store.diff(root, snapshot.root)).some(isWork)) return snapshot;
  }
  return undefined;
}

/** A branch starts without what its source had not captured, and that is no work of its own. */
function isWork({ before, after }: FileChange): boolean {
  return after.kind !== "uncaptured" && !(before.kind === "uncaptured" && after.kind === "absent");
}

export async function folderBytes(folder: string): Promise<number> {
  let total = 0;
  for (const child of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, child.name);
    // A name that is not UTF-8 cannot be found again from its text, and is left out of the sum.
    if (child.name.includes("\ufffd")) continue;
    total += child.isDirectory() ? await folderBytes(path) : (await lstat(path)).size;
  }
  return total;
}
