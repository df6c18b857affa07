import {
  closeSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname } from "node:path";
import { formatBytes, realPath, unlessMissing } from "timeloom/plugin";

const MAX_FILE_BYTES = 50 * 1024 * 1024;

export function checkSize(path: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const sizes = `${formatBytes(bytes)}, and the file tools stop at ${formatBytes(MAX_FILE_BYTES)}`;
  throw new Error(`${path} is ${sizes}. Use Grep, or a command such as head or sed.`);
}

/** The bytes of a regular file, or undefined if nothing is there. */
export function readBytes(path: string): Buffer | undefined {
  const stats = unlessMissing(() => statSync(path));
  if (!stats) return undefined;
  if (stats.isDirectory()) throw new Error(`${path} is a folder. Use Glob to see what it holds.`);
  // Opening a pipe or a device can block for ever.
  if (!stats.isFile()) throw new Error(`${path} is a pipe, socket or device, not a regular file.`);
  checkSize(path, stats.size);
  return readFileSync(path);
}

/** A file that could not be finished is removed, since its first part would pass for the whole. */
function create(path: string, bytes: Buffer): void {
  const file = openSync(path, "wx");
  try {
    writeFileSync(file, bytes);
  } catch (error) {
    rmSync(path);
    throw error;
  } finally {
    closeSync(file);
  }
}

/** Writes in place, which keeps the file's mode, owner and links. */
export function writeBytes(path: string, before: Buffer | undefined, after: Buffer): void {
  if (!before) {
    const real = realPath(path);
    mkdirSync(dirname(real), { recursive: true });
    create(real, after);
    return;
  }
  const file = openSync(path, "r+");
  const writeRange = (from: number, to: number): void => {
    for (let at = from; at < to; ) at += writeSync(file, after, at, to - at, at);
  };
  let length = before.length;
  try {
    // The file grows first, so that a full disk is met before any old byte is overwritten.
    writeRange(before.length, after.length);
    writeRange(0, Math.min(before.length, after.length));
    length = after.length;
  } finally {
    ftruncateSync(file, length);
    closeSync(file);
  }
}
