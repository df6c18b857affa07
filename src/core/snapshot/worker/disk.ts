import { closeSync, fsyncSync, openSync, renameSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { processStamp } from "../../lock.ts";
import { MB } from "../entries.ts";
import { nativePath } from "../paths.ts";
import { diskFull } from "./failures.ts";

/** What `withFile` makes a file with. */
export const PRIVATE_MODE = 0o600;
const FREE_SPACE_FLOOR = 100 * MB;
const SMALL_JOB = 8 * MB;
const USUAL_COMPRESSION = 3;
/** ext4, xfs, btrfs, tmpfs, overlayfs, zfs, f2fs and bcachefs. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010, 0xca451a4e];

/** Whether a path on Linux is on a local disk. Elsewhere a write may come from another machine, and answers are slow. */
export function isLocal(path: string | Buffer): boolean {
  return LOCAL_FILE_SYSTEMS.includes(statfsSync(path).type);
}

/** Some network file systems report no size at all. */
export function freeBytes(path: string): number {
  const { bavail, bsize, blocks } = statfsSync(nativePath(path));
  return blocks === 0 ? Number.POSITIVE_INFINITY : bavail * bsize;
}

/** A large snapshot must not take the last of the disk, which the user's own files and the logs need. */
export function requireRoom(dir: string, bytes: number): void {
  if (bytes > SMALL_JOB && freeBytes(dir) - bytes / USUAL_COMPRESSION < FREE_SPACE_FLOOR) throw diskFull(dir);
}

export function withFile<T>(path: string | Buffer, flags: string | number, use: (fd: number) => T): T {
  const fd = openSync(path, flags, PRIVATE_MODE);
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

export function syncPath(path: string): void {
  withFile(path, "r", fsyncSync);
}

/** Replaces a file of the store in one step. A `durable` one also survives a power cut. */
export function replaceFile(storeDir: string, file: string, text: string, options: { durable: boolean }): void {
  const temporary = join(storeDir, "tmp", `${processStamp()}.replacing`);
  try {
    withFile(temporary, "w", (fd) => {
      writeFileSync(fd, text);
      if (options.durable) fsyncSync(fd);
    });
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  if (options.durable) syncPath(dirname(file));
}
