import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../errors.ts";
import { folderKey } from "../paths.ts";
import type { Hash } from "../types.ts";
import { replaceFile } from "./disk.ts";
import { LiveFolder, UNTRUSTED } from "./live-tree.ts";
import type { Objects } from "./objects.ts";
import { due, pause } from "./slices.ts";

// One line of JSON for each folder. A row counts only if its object is in the store and its stat still matches,
// so a stale or damaged cache costs time and nothing else.

type Row = [name: string, hash: Hash, mode: number, size: number, ctime: number, mtime: number, inode: number];

export function statCacheFile(storeDir: string, folder: string): string {
  return join(storeDir, "folders", `${folderKey(folder)}.stats`);
}

export async function saveStatCache(storeDir: string, folder: string, root: LiveFolder): Promise<void> {
  const lines: string[] = [];
  for (const { path, children } of root.folders()) {
    const rows: Row[] = [];
    for (const [name, child] of children) {
      if (child instanceof LiveFolder || child.entry.kind !== "file" || child.ctime === UNTRUSTED) continue;
      rows.push([name, child.entry.hash, child.entry.mode, child.entry.size, child.ctime, child.mtime, child.inode]);
    }
    if (rows.length > 0) lines.push(JSON.stringify([path, rows]));
    if (due()) await pause();
  }
  replaceFile(storeDir, statCacheFile(storeDir, folder), lines.join("\n"), { durable: false });
}

export async function loadStatCache(
  storeDir: string,
  folder: string,
  root: LiveFolder,
  objects: Objects,
): Promise<void> {
  const bytes = unlessMissing(() => readFileSync(statCacheFile(storeDir, folder))) ?? Buffer.alloc(0);
  for (let start = 0; start < bytes.length;) {
    const newline = bytes.indexOf("\n", start);
    const end = newline < 0 ? bytes.length : newline;
    try {
      const [path, rows]: [string, Row[]] = JSON.parse(bytes.toString("utf8", start, end));
      const { children } = path === "" ? root : path.split("/").reduce(subfolder, root);
      for (const [name, hash, mode, size, ctime, mtime, inode] of rows) {
        if (objects.hold(hash)) children.set(name, { entry: { kind: "file", hash, mode, size }, ctime, mtime, inode });
      }
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof TypeError)) throw error;
    }
    start = end + 1;
    if (due()) await pause();
  }
}

function subfolder(parent: LiveFolder, name: string): LiveFolder {
  const known = parent.children.get(name);
  const folder = known instanceof LiveFolder ? known : new LiveFolder(parent, name);
  parent.children.set(name, folder);
  return folder;
}
