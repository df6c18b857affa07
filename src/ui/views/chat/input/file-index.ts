import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir } from "node:fs/promises";
import fuzzysort from "fuzzysort";
import { hasCode } from "../../../../core/errors.ts";
import { unicodeEscape } from "../../../../core/unicode-escape.ts";

// This module brings fuzzysort with it, so import it with import().

const MOST_FILES = 500_000;
/** Of all paths together. A new listing is held beside the one before it until it is complete. */
const MOST_CHARACTERS = 50_000_000;
/** How many paths of each kind of match get a full score. That keeps a key quick, however many match. */
const SHORTLIST = 200;
const MOST_RESULTS = 50;
const FRESH_MS = 5000;
const RELEASED_AFTER_MS = 120_000;

export interface PathMatch {
  /** A folder's ends with a slash. */
  path: string;
  /** Of the characters that matched. */
  indexes: readonly number[];
}

/** The files and folders of a workspace that are not ignored. */
export class FileIndex {
  static readonly #open = new Map<string, FileIndex>();
  readonly #folder: string;
  readonly #release: NodeJS.Timeout;
  /** Grouped by length, so that a scan meets the shortest paths first without any sorting. */
  #byLength: string[][] | undefined;
  #listing: Promise<void> | undefined;
  #listedAt = Number.NEGATIVE_INFINITY;

  private constructor(folder: string) {
    this.#folder = folder;
    this.#release = setTimeout(() => FileIndex.#open.delete(folder), RELEASED_AFTER_MS).unref();
  }

  /** The panes on one folder share its index, which is dropped when it has not been used for a while. */
  static of(folder: string): FileIndex {
    const index = FileIndex.#open.getOrInsertComputed(folder, () => new FileIndex(folder));
    index.#release.refresh();
    return index;
  }

  /** Lists the folder again unless that was just done, and says whether it did. Meanwhile `search` uses what is known. */
  async refresh(env: NodeJS.ProcessEnv): Promise<boolean> {
    if (performance.now() - this.#listedAt < FRESH_MS) return false;
    this.#listing ??= this.#list(env).finally(() => {
      this.#listing = undefined;
      this.#listedAt = performance.now();
    });
    await this.#listing;
    return true;
  }

  search(query: string): PathMatch[] {
    // Patterns that ignore case, since a lower-case copy of each path would double the memory.
    const units = query.split("").map(unicodeEscape);
    const anywhere = new RegExp(units.join(""), "i");
    const inLastPart = new RegExp(`${units.join("")}[^/]*/?$`, "i");
    const loosely = inOrder(units);
    const [inName, inPath, scattered]: [string[], string[], string[]] = [[], [], []];
    for (const group of this.#byLength ?? []) {
      if (inName.length >= SHORTLIST) break;
      for (const path of group ?? []) {
        if (anywhere.test(path)) {
          const list = inLastPart.test(path) ? inName : inPath;
          if (list.length < SHORTLIST) list.push(path);
        } else if (scattered.length < 5 * SHORTLIST && loosely.test(path)) scattered.push(path);
      }
    }
    return [inName, inPath, scattered].flatMap((paths) => rank(query, paths)).slice(0, MOST_RESULTS);
  }

  async #list(env: NodeJS.ProcessEnv): Promise<void> {
    const { rgPath } = await import("@vscode/ripgrep");
    const flags = ["--no-config", "--files", "--hidden", "--no-require-git", "--null", "--glob=!.git"];
    const child = spawn(rgPath, flags, { cwd: this.#folder, env, stdio: ["ignore", "pipe", "ignore"] });
    await once(child, "spawn");
    const groups: string[][] = [];
    // The first listing is searched while it grows.
    this.#byLength ??= groups;
    const folders = new Set<string>();
    let characters = 0;
    const add = (path: string): void => {
      const group = groups[path.length] ?? [];
      groups[path.length] = group;
      group.push(path);
      characters += path.length;
      const parent = path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
      if (!parent || folders.has(parent)) return;
      folders.add(parent);
      add(parent);
    };
    let [rest, count] = ["", 0];
    for await (const chunk of child.stdout.setEncoding("utf8")) {
      const paths = `${rest}${chunk}`.split("\0");
      rest = paths.pop() ?? "";
      for (const path of paths) add(path);
      count += paths.length;
      if (count >= MOST_FILES || characters >= MOST_CHARACTERS) break;
    }
    child.kill();
    this.#byLength = groups;
  }
}

/** The entries of one folder, ignored ones too, that match `name`. Their paths start with `prefix`. */
export async function listFolder(folder: string, prefix: string, name: string): Promise<PathMatch[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES", "ENAMETOOLONG")) return [];
    throw error;
  });
  const names = entries.map((entry) => entry.name + (entry.isDirectory() ? "/" : "")).filter((it) => it !== ".git/");
  const order = (it: string): number => (it.startsWith(".") ? 2 : 0) + (it.endsWith("/") ? 0 : 1);
  const matches = name
    ? rank(name, names)
    : names.sort((a, b) => order(a) - order(b)).map((path) => ({ path, indexes: [] }));
  return matches
    .slice(0, SHORTLIST)
    .map(({ path, indexes }) => ({ path: prefix + path, indexes: indexes.map((index) => index + prefix.length) }));
}

function rank(query: string, paths: string[]): PathMatch[] {
  const results = fuzzysort.go(query, paths, { limit: MOST_RESULTS, threshold: 0 });
  const matches = results.map(({ target, indexes }) => ({ path: target, indexes: [...indexes] }));
  fuzzysort.cleanup();
  return matches;
}

/** Matches text that has these characters in this order, in linear time. */
function inOrder(escapedUnits: readonly string[]): RegExp {
  return new RegExp(`^${escapedUnits.map((unit) => `[^${unit}]*${unit}`).join("")}`, "i");
}
