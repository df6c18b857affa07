import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { git } from "./git.ts";

const TEXT = /\.(c|h|js|ts|py|go|rs|java|md|rst|txt)$/;

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((child) => {
    const path = join(folder, child.name);
    if (child.isDirectory()) return [".git", "node_modules"].includes(child.name) ? [] : filesIn(path);
    return child.isFile() ? [path] : [];
  });
}

/** `count` of the items, evenly spread. */
export function spread<T>(items: readonly T[], count: number): T[] {
  const picked = new Set(Array.from({ length: count }, (_, n) => Math.floor(((n + 0.5) * items.length) / count)));
  return items.filter((_, index) => picked.has(index));
}

/** Makes git projects of any size from a folder of real files, which it only reads. */
export class Tree {
  readonly #source: string;
  readonly #templates: string;
  readonly #largest: number;
  readonly #textFiles = new Map<number, string[]>();
  #listed: string[] | undefined;

  constructor(source: string, templates: string, largest = Number.POSITIVE_INFINITY) {
    this.#largest = largest;
    this.#source = source;
    this.#templates = templates;
  }

  get size(): number {
    return this.#files.length;
  }

  /** Ignore files are left out, so that every file of a project counts. */
  get #files(): string[] {
    this.#listed ??= filesIn(this.#source)
      .filter((file) => !file.endsWith("/.gitignore") && statSync(file).size <= this.#largest)
      .map((file) => relative(this.#source, file));
    return this.#listed;
  }

  /** Fills `folder` with a repository of `count` files, and gives the paths of its text files. */
  copyTo(folder: string, count: number): string[] {
    const template = join(this.#templates, String(count));
    const textFiles = this.#textFiles.getOrInsertComputed(count, () => this.#makeTemplate(template, count));
    execFileSync("cp", ["-pR", `${template}/.`, folder]);
    git(folder, "update-index", "-q", "--refresh");
    return textFiles;
  }

  /** A source that is too small is used several times over. */
  #makeTemplate(template: string, count: number): string[] {
    const copies = Array.from({ length: Math.ceil(count / this.size) }, (_, n) => (n === 0 ? "" : `copy-${n}`));
    const all = copies.flatMap((copy) => this.#files.map((from) => ({ from, to: join(copy, from) })));
    const files = spread(all, count);
    for (const { from, to } of files) {
      mkdirSync(dirname(join(template, to)), { recursive: true });
      copyFileSync(join(this.#source, from), join(template, to));
    }
    git(template, "init", "-q", "-b", "main");
    // One pack is written at once, where loose objects would have to be packed afterwards.
    git(template, "-c", "core.bigFileThreshold=1", "add", "-A");
    git(template, "commit", "-qm", "first");
    return files.map(({ to }) => to).filter((path) => TEXT.test(path));
  }
}
