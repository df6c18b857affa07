import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { hasCode, UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { decodePath, nativePath } from "./paths.ts";

// Git's own files are read directly: snapshots need no git program, and a stranger's git settings can run commands.

/** A list is the index or the packed refs. */
const LIMIT_MB = { text: 16, list: 500 };

export interface Repository {
  /** The top of the working files. */
  top: string;
  gitDir: string;
  /** Where refs and settings are. In a linked worktree this is not `gitDir`. */
  commonDir: string;
}

/** The bytes of a regular file that may be read. Git's files only refine a snapshot, so none is required. */
export function readOptional(path: string, limitMb = LIMIT_MB.text): Buffer | undefined {
  try {
    const file = nativePath(path);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (stats.size <= limitMb * 2 ** 20) return readFileSync(file);
    throw new UserError(
      t(`${path} is over ${limitMb} MB, and is not read.`, `${path} 超过了 ${limitMb} MB，无法读取。`),
      t("Check that it holds only what git expects there.", "请检查其中是否混入了不属于 git 的内容。"),
    );
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES", "EPERM", "ELOOP")) return undefined;
    throw error;
  }
}

function readText(path: string, limitMb?: number): string | undefined {
  return readOptional(path, limitMb)?.toString().trim();
}

export function repositoryAt(top: string): Repository | undefined {
  const dotGit = join(top, ".git");
  const gitDir = resolve(top, readText(dotGit)?.replace(/^gitdir: /, "") ?? ".git");
  if (readText(join(gitDir, "HEAD")) === undefined) return undefined;
  return { top, gitDir, commonDir: resolve(gitDir, readText(join(gitDir, "commondir")) ?? ".") };
}

/** The repository that holds `folder`, which may be a subfolder of it. */
export function findRepository(folder: string): Repository | undefined {
  return repositoryAt(folder) ?? (dirname(folder) === folder ? undefined : findRepository(dirname(folder)));
}

/** The commit that is checked out in the repository around `folder`. */
export function headCommit(folder: string): string | undefined {
  const repository = findRepository(folder);
  if (!repository) return undefined;
  const head = readText(join(repository.gitDir, "HEAD"));
  const ref = head?.match(/^ref: (.+)/)?.[1];
  const commit = ref ? (readText(join(repository.commonDir, ref)) ?? packedRef(repository, ref)) : head;
  return commit?.match(/^[0-9a-f]{40,64}$/)?.[0];
}

function packedRef(repository: Repository, ref: string): string | undefined {
  const lines = readText(join(repository.commonDir, "packed-refs"), LIMIT_MB.list)?.split("\n");
  return lines?.find((line) => line.endsWith(` ${ref}`))?.split(" ")[0];
}

/** The paths in a repository's index, read again when it changes. */
export class GitIndex {
  readonly #repository: Repository;
  #stamp = "";
  #paths: string[] = [];

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** The names in a folder, given from the top, that are or hold tracked paths. */
  namesIn(folder: string): Set<string> {
    const paths = this.#current();
    const prefix = folder === "" ? "" : `${folder}/`;
    let low = 0;
    for (let high = paths.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((paths[middle] ?? "") < prefix) low = middle + 1;
      else high = middle;
    }
    const names = new Set<string>();
    for (let path = paths[low]; path?.startsWith(prefix); path = paths[++low]) {
      const [name] = path.slice(prefix.length).split("/", 1);
      if (name) names.add(name);
    }
    return names;
  }

  #current(): string[] {
    const { gitDir, commonDir } = this.#repository;
    const file = join(gitDir, "index");
    const stats = unlessMissing(() => statSync(nativePath(file)));
    const stamp = `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
    if (stamp !== this.#stamp) {
      const hashBytes = /objectformat\s*=\s*sha256/i.test(readText(join(commonDir, "config")) ?? "") ? 32 : 20;
      this.#paths = indexPaths(readOptional(file, LIMIT_MB.list) ?? Buffer.alloc(0), hashBytes).sort();
      this.#stamp = stamp;
    }
    return this.#paths;
  }
}

const INDEX_HEADER = 12;
const STAT_FIELDS = 40;
const EXTENDED_FLAG = 0x4000;

/** Reads index versions 2 to 4. A damaged index gives the paths before the damage. */
function indexPaths(index: Buffer, hashBytes: number): string[] {
  if (index.length < INDEX_HEADER || index.toString("latin1", 0, 4) !== "DIRC") return [];
  const prefixed = index.readUInt32BE(4) === 4;
  const count = index.readUInt32BE(8);
  const paths: string[] = [];
  let name = index.subarray(0, 0);
  for (let start = INDEX_HEADER; paths.length < count;) {
    let at = start + STAT_FIELDS + hashBytes + 2;
    if (at > index.length) break;
    if (index.readUInt16BE(at - 2) & EXTENDED_FLAG) at += 2;
    // Version 4 says how many bytes to drop from the end of the previous name.
    let dropped = -1;
    for (let more = prefixed; more; at++) {
      const byte = index[at] ?? 0;
      dropped = (dropped + 1) * 128 + (byte & 127);
      more = byte > 127;
    }
    const end = index.indexOf(0, at);
    if (end < 0) break;
    const rest = index.subarray(at, end);
    name = prefixed ? Buffer.concat([name.subarray(0, Math.max(0, name.length - dropped)), rest]) : rest;
    paths.push(decodePath(name));
    start = prefixed ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return paths;
}
