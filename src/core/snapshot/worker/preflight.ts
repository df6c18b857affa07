import { dirname } from "node:path";
import { UserError } from "../../errors.ts";
import { formatBytes } from "../../format.ts";
import { t } from "../../i18n.ts";
import { MB } from "../entries.ts";
import { trackedPath } from "../paths.ts";
import type { FileChange, FileEntry, Hash } from "../types.ts";
import { freeBytes } from "./disk.ts";
import { freeSpaceHint } from "./failures.ts";
import type { Objects } from "./objects.ts";
import { fullPath, statOrEntry } from "./read-entry.ts";
import { due, pause } from "./slices.ts";
import { inStoredOrder } from "./stored-order.ts";

const BLOCK = 4096;
const KEPT_BYTES = 32 * MB;

/**
 * Throws unless the changes can be made, and taken back again. Gives the first of the contents that are to be
 * written, since it has had to read them.
 */
export async function preflight(
  objects: Objects,
  folder: string,
  changes: readonly FileChange[],
): Promise<Map<Hash, Buffer>> {
  for (const { path, before, after } of changes) {
    if (before.kind === "uncaptured" || after.kind === "uncaptured" || trackedPath(folder, path) !== path) {
      throw new UserError(t(`${path} was not captured, so it cannot be restored.`, `${path} 未被记录，无法恢复。`));
    }
  }
  checkSpace(folder, changes);
  const needed = new Map<Hash, { path: string; entry: FileEntry; write: boolean }>();
  for (const { path, before, after } of changes) {
    if (before.kind === "file") needed.getOrInsert(before.hash, { path, entry: before, write: false });
    if (after.kind === "file") needed.set(after.hash, { path, entry: after, write: true });
  }
  const contents = new Map<Hash, Buffer>();
  let kept = 0;
  for await (const frame of inStoredOrder(objects, [...needed.values()])) {
    for (const { path, entry, write } of frame) {
      const bytes = objects.get(entry.hash, path);
      if (write && kept + bytes.length <= KEPT_BYTES) {
        contents.set(entry.hash, Buffer.from(bytes));
        kept += bytes.length;
      }
      if (due()) await pause();
    }
  }
  objects.sync(needed.keys());
  return contents;
}

function checkSpace(folder: string, changes: readonly FileChange[]): void {
  const disks = new Map<number, { folder: string; bytes: number }>();
  const nearest = new Map<string, Folder>();
  for (const { path, after } of changes) {
    if (after.kind === "absent") continue;
    const home = nearestFolder(dirname(fullPath(folder, path)), nearest);
    const disk = disks.getOrInsert(home.device, { folder: home.path, bytes: 0 });
    disk.bytes += BLOCK + (after.kind === "file" ? after.size : 0);
  }
  for (const disk of disks.values()) {
    const available = freeBytes(disk.folder);
    if (available >= disk.bytes) continue;
    const [need, free] = [formatBytes(disk.bytes), formatBytes(available)];
    throw new UserError(
      t(
        `Restoring needs ${need} in ${disk.folder}, and the disk has ${free} free. Nothing was changed.`,
        `恢复需要在 ${disk.folder} 占用 ${need}，但磁盘只剩 ${free}。未做任何改动。`,
      ),
      freeSpaceHint(),
    );
  }
}

type Folder = { path: string; device: number };

function nearestFolder(path: string, known: Map<string, Folder>): Folder {
  return known.getOrInsertComputed(path, () => {
    const stats = statOrEntry(path);
    return "kind" in stats || !stats.isDirectory() ? nearestFolder(dirname(path), known) : { path, device: stats.dev };
  });
}
