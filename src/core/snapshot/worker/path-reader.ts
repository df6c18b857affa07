import { isAbsolute } from "node:path";
import { ABSENT, MAX_OBJECT_BYTES } from "../entries.ts";
import { splitPath } from "../paths.ts";
import type { Entry, Hash } from "../types.ts";
import { describe, fullPath, readFile, statOrEntry } from "./read-entry.ts";
import { Spelling } from "./spelling.ts";

/**
 * Looks at the tracked paths of one job, such as a restore. As in a scan, nothing lies below a link, and a
 * file has only the name that its folder lists.
 */
export class PathReader {
  readonly #folder: string;
  /** The folders that were found with no link above them. While a path leads to the same one, that is enough. */
  readonly #clear = new Map<string, string>();
  readonly #spelling = new Spelling();
  /** The paths that were found to be listed just so, from the top down. */
  readonly #listed = new Set([""]);

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** What is at a path now. */
  entryAt(path: string, keep: (bytes: Buffer) => Hash): Entry {
    const full = fullPath(this.#folder, path);
    const stats = statOrEntry(full);
    if (stats === ABSENT || this.isObstructed(path) || !this.#isListed(path)) return ABSENT;
    if ("kind" in stats) return stats;
    return stats.isFile() && stats.size <= MAX_OBJECT_BYTES ? readFile(full, stats, keep) : describe(full, stats);
  }

  /** Whether a link or a file stands where one of the path's folders should be. */
  isObstructed(path: string): boolean {
    if (isAbsolute(path)) return false;
    const found = new Map<string, string>();
    for (let [parent] = splitPath(path); parent !== ""; [parent] = splitPath(parent)) {
      const stats = statOrEntry(`${this.#folder}/${parent}`);
      if ("kind" in stats) continue;
      if (!stats.isDirectory()) return true;
      const identity = `${stats.dev} ${stats.ino} ${stats.birthtimeMs}`;
      if (this.#clear.get(parent) === identity) break;
      found.set(parent, identity);
    }
    for (const [parent, identity] of found) this.#clear.set(parent, identity);
    return false;
  }

  #isListed(path: string): boolean {
    if (isAbsolute(path) || this.#listed.has(path)) return true;
    const [parent, name] = splitPath(path);
    const listed = this.#isListed(parent) && this.#spelling.isListed(fullPath(this.#folder, parent), name);
    if (listed) this.#listed.add(path);
    return listed;
  }
}
