import { statSync } from "node:fs";
import { join } from "node:path";
import { countLeading } from "../binary-search.ts";
import { unlessMissing } from "../errors.ts";
import { LIMIT_MB, type Repository, readOptional, readText } from "./git-files.ts";
import { decodePath, nativePath } from "./paths.ts";

// Paths are held as latin1, a character for each byte, which is the order that git sorts them in.

const PATHS_A_RUN = 128;

/** Some neighbouring paths, packed, since an index may hold millions and few are asked about. */
interface Run {
  first: string;
  paths: Buffer;
}

/** The paths in a repository's index, read again when it changes. */
export class GitIndex {
  readonly #repository: Repository;
  #stamp = "";
  #runs: Run[] = [];

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** The names in a folder, given from the top, that are or hold tracked paths. */
  namesIn(folder: string): Set<string> {
    const runs = this.#current();
    const prefix = folder === "" ? "" : Buffer.from(nativePath(`${folder}/`)).toString("latin1");
    const low = countLeading(runs, ({ first }) => first < prefix);
    const names = new Set<string>();
    // The folder's paths may start within the run before.
    for (let at = low - 1; at < low || runs[at]?.first.startsWith(prefix); at++) {
      for (const path of runs[at]?.paths.toString("latin1").split("\0") ?? []) {
        const [name] = path.startsWith(prefix) ? path.slice(prefix.length).split("/", 1) : [];
        if (name) names.add(name);
      }
    }
    return new Set(names.values().map((name) => decodePath(Buffer.from(name, "latin1"))));
  }

  #current(): Run[] {
    const { gitDir, commonDir } = this.#repository;
    const file = join(gitDir, "index");
    const stats = unlessMissing(() => statSync(nativePath(file)));
    const stamp = `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
    if (stamp !== this.#stamp) {
      const hashBytes = /objectformat\s*=\s*sha256/i.test(readText(join(commonDir, "config")) ?? "") ? 32 : 20;
      this.#runs = runsOf(indexPaths(readOptional(file, LIMIT_MB.list) ?? Buffer.alloc(0), hashBytes));
      this.#stamp = stamp;
    }
    return this.#runs;
  }
}

function runsOf(paths: Iterable<string>): Run[] {
  const runs: Run[] = [];
  const waiting: string[] = [];
  const pack = (): void => {
    runs.push({ first: waiting[0] ?? "", paths: Buffer.from(waiting.splice(0).join("\0"), "latin1") });
  };
  for (const path of paths) if (waiting.push(path) === PATHS_A_RUN) pack();
  if (waiting.length > 0) pack();
  return runs;
}

const INDEX_HEADER = 12;
const STAT_FIELDS = 40;
const EXTENDED_FLAG = 0x4000;

/** Reads index versions 2 to 4. A damaged index gives the paths before the damage. */
function* indexPaths(index: Buffer, hashBytes: number): Generator<string> {
  if (index.length < INDEX_HEADER || index.toString("latin1", 0, 4) !== "DIRC") return;
  const prefixed = index.readUInt32BE(4) === 4;
  let path = "";
  for (let start = INDEX_HEADER, left = index.readUInt32BE(8); left > 0; left--) {
    let at = start + STAT_FIELDS + hashBytes + 2;
    if (at > index.length) break;
    if (index.readUInt16BE(at - 2) & EXTENDED_FLAG) at += 2;
    // Version 4 says how many bytes to drop from the end of the previous path.
    let dropped = -1;
    for (let more = prefixed; more; at++) {
      const byte = index[at] ?? 0;
      dropped = (dropped + 1) * 128 + (byte & 127);
      more = byte > 127;
    }
    const end = index.indexOf(0, at);
    if (end < 0) break;
    path = (prefixed ? path.slice(0, Math.max(0, path.length - dropped)) : "") + index.toString("latin1", at, end);
    yield path;
    start = prefixed ? end + 1 : start + ((end - start + 8) & ~7);
  }
}
