import * as fs from "node:fs";
import { basename, dirname } from "node:path";
import { hasCode, UserError } from "../../errors.ts";
import { t } from "../../i18n.ts";
import { childPath, nativePath } from "../paths.ts";
import type { FileEntry, Hash } from "../types.ts";
import { type Leaf, LiveFolder, trustedCtime, UNTRUSTED } from "./live-tree.ts";
import type { Objects } from "./objects.ts";
import { permissions, statOrEntry } from "./read-entry.ts";
import { due, pause } from "./slices.ts";
import { Spelling } from "./spelling.ts";
import { saveStatCache } from "./stat-cache.ts";
import { inStoredOrder } from "./stored-order.ts";
import { Touched } from "./touched.ts";
import { parseTree } from "./trees.ts";

const OWNER_ACCESS = 0o700;

interface WantedFile {
  folder: LiveFolder;
  name: string;
  entry: FileEntry;
}

/**
 * Writes a snapshot into a folder, and seeds that folder's stat cache. What is already there stays, so it can carry
 * on after an interruption without harming anything that was edited meanwhile.
 */
export async function fill(
  storeDir: string,
  objects: Objects,
  top: string,
  root: Hash,
  progress: (done: number, total: number) => void,
): Promise<void> {
  const live = new LiveFolder();
  const touched = new Touched(storeDir, top);
  const spelling = new Spelling();
  const files: WantedFile[] = [];
  const modes: [string | Buffer, number][] = [];

  async function makeFolders(folder: LiveFolder, hash: Hash): Promise<void> {
    if (due()) await pause();
    const tree = parseTree(objects.get(hash, folder.path || undefined));
    for (const [name, { entry, tree: below }] of tree.items) {
      const path = childPath(folder.path, name);
      const full = nativePath(`${top}/${path}`);
      if (tree.partial && !below && touched.add(path)) touched.save(path);
      if (entry.kind === "file") files.push({ folder, name, entry });
      else if (entry.kind === "link")
        unlessPresent(`${top}/${path}`, spelling, () => fs.symlinkSync(nativePath(entry.target), full));
      if (!below) continue;
      unlessPresent(`${top}/${path}`, spelling, () =>
        fs.mkdirSync(full, entry.kind === "folder" ? OWNER_ACCESS : undefined),
      );
      if (!fs.lstatSync(full).isDirectory()) continue;
      const child = new LiveFolder(folder, name);
      folder.children.set(name, child);
      await makeFolders(child, below);
      if (entry.kind === "folder") modes.push([full, entry.mode]);
    }
  }

  fs.mkdirSync(top, { recursive: true, mode: OWNER_ACCESS });
  await makeFolders(live, root);
  const leaves: Leaf[] = [];
  for await (const frame of inStoredOrder(objects, files)) {
    for (const { folder, name, entry } of frame) {
      const path = childPath(folder.path, name);
      const leaf = writeFile(`${top}/${path}`, entry, objects.get(entry.hash, path), spelling);
      folder.children.set(name, leaf);
      leaves.push(leaf);
      if (!due()) continue;
      await pause();
      progress(leaves.length, files.length);
    }
  }
  for (const [folder, mode] of modes) fs.chmodSync(folder, mode);
  // Tools wait for the folder, so the files have stayed as written until now.
  const now = Date.now();
  for (const leaf of leaves) leaf.ctime = trustedCtime(leaf.ctime, now);
  await saveStatCache(storeDir, top, live);
}

function writeFile(path: string, entry: FileEntry, bytes: Buffer, spelling: Spelling): Leaf {
  const file = nativePath(path);
  const fd = unlessPresent(path, spelling, () => fs.openSync(file, "wx", entry.mode)) ?? reopenIfCutShort(path, bytes);
  if (fd === undefined) return { entry, ctime: UNTRUSTED, mtime: 0, inode: 0 };
  try {
    fs.writeFileSync(fd, bytes);
    let stats = fs.fstatSync(fd);
    if (permissions(stats.mode) !== entry.mode) {
      fs.fchmodSync(fd, entry.mode);
      stats = fs.fstatSync(fd);
    }
    return { entry, ctime: stats.ctimeMs, mtime: stats.mtimeMs, inode: stats.ino };
  } finally {
    fs.closeSync(fd);
  }
}

function reopenIfCutShort(path: string, bytes: Buffer): number | undefined {
  const file = nativePath(path);
  const stats = statOrEntry(path);
  if ("kind" in stats || !stats.isFile() || stats.size >= bytes.length) return undefined;
  if (!fs.readFileSync(file).equals(bytes.subarray(0, stats.size))) return undefined;
  fs.unlinkSync(file);
  return fs.openSync(file, "wx", 0o600);
}

function unlessPresent<T>(path: string, spelling: Spelling, create: () => T): T | undefined {
  try {
    return create();
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  }
  const [folder, name] = [dirname(path), basename(path)];
  const listed = spelling.of(folder, name);
  if (listed === name) return undefined;
  // Left out, it would pass for a file that the branch has deleted.
  throw new UserError(
    t(
      `${folder} cannot hold both ${listed} and ${name}, since its drive ignores case.`,
      `${folder} 所在的磁盘不区分大小写，无法同时存放 ${listed} 和 ${name}。`,
    ),
    t("Set TIMELOOM_HOME to a folder on the project's drive.", "请把 TIMELOOM_HOME 设为项目所在磁盘上的文件夹。"),
  );
}
