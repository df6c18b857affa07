import { constants, lstatSync, readdirSync, readFileSync, readlinkSync, readSync, type Stats } from "node:fs";
import { isAbsolute, join } from "node:path";
import { hasCode } from "../../errors.ts";
import { ABSENT } from "../entries.ts";
import { decodePath, nativePath } from "../paths.ts";
import type { Entry, Hash } from "../types.ts";
import { withFile } from "./disk.ts";
import { FRAME_BYTES } from "./pack-writer.ts";

export const UNREADABLE: Entry = { kind: "uncaptured", reason: "unreadable" };

/** Never follows a link, and never waits on a pipe that has taken the file's place. */
const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** Spares a write to each inode. Only Linux has it, and only for a file's owner. */
const KEEP_ATIME = process.platform === "linux" ? constants.O_NOATIME : 0;
const OWN_ID = process.geteuid?.();
const NO_THROW = { throwIfNoEntry: false } as const;

/** Most files are read into this one buffer, to spare the collector. The store copies what is no larger. */
const scratch = Buffer.allocUnsafeSlow(FRAME_BYTES);

/** What a failure to read a path says about it. Any other failure, such as too many open files, is thrown again. */
export function entryAfter(error: unknown): Entry {
  if (hasCode(error, "ENOENT", "ENOTDIR")) return ABSENT;
  if (hasCode(error, "EACCES", "EPERM", "ELOOP", "EISDIR", "EINVAL", "EIO", "ENXIO", "EAGAIN", "ENAMETOOLONG")) {
    return UNREADABLE;
  }
  throw error;
}

export function statOrEntry(path: string): Stats | Entry {
  try {
    return lstatSync(nativePath(path), NO_THROW) ?? ABSENT;
  } catch (error) {
    return entryAfter(error);
  }
}

export function namesIn(folder: string): string[] {
  const path = nativePath(folder);
  const names = readdirSync(path);
  return names.some((name) => name.includes("\ufffd")) ? readdirSync(path, "buffer").map(decodePath) : names;
}

export function permissions(mode: number): number {
  return mode & 0o7777;
}

/** The entry of a regular file. `keep` must be done with the bytes when it returns. */
export function readFile(
  path: string,
  stats: Pick<Stats, "size" | "mode" | "uid">,
  keep: (bytes: Buffer) => Hash,
): Entry {
  let bytes: Buffer;
  try {
    bytes = withFile(nativePath(path), stats.uid === OWN_ID ? READ_FLAGS | KEEP_ATIME : READ_FLAGS, (fd) => {
      const length = stats.size < scratch.length ? readSync(fd, scratch, 0, scratch.length, 0) : -1;
      return length === stats.size ? scratch.subarray(0, length) : readFileSync(fd);
    });
  } catch (error) {
    return entryAfter(error);
  }
  return { kind: "file", hash: keep(bytes), mode: permissions(stats.mode), size: bytes.length };
}

/** The entry of anything but a file that is to be read. */
export function describe(path: string, stats: Stats): Entry {
  if (stats.isFile()) return { kind: "uncaptured", reason: "large", size: stats.size, mtime: stats.mtimeMs };
  if (stats.isDirectory()) return { kind: "folder", mode: permissions(stats.mode) };
  if (!stats.isSymbolicLink()) return { kind: "uncaptured", reason: "special" };
  try {
    return { kind: "link", target: decodePath(readlinkSync(nativePath(path), "buffer")) };
  } catch (error) {
    return entryAfter(error);
  }
}

export function fullPath(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}
