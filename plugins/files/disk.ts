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
import { formatBytes, realPath, ToolError, unlessMissing } from "timeloom/plugin";

const MAX_FILE_BYTES = 50 * 1024 * 1024;

export function checkSize(path: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const [size, limit] = [bytes, MAX_FILE_BYTES].map(formatBytes);
  throw new ToolError({
    en: `${path} is ${size}, and the file tools stop at ${limit}. Use Grep, or a command such as head or sed.`,
    zh: `${path} 有 ${size}，超过了文件工具的上限 ${limit}。`,
  });
}

/** The bytes of a regular file, or undefined if nothing is there. */
export function readBytes(path: string): Buffer | undefined {
  const stats = unlessMissing(() => statSync(path));
  if (!stats) return undefined;
  if (stats.isDirectory())
    throw new ToolError({
      en: `${path} is a folder. Use Glob to see what it holds.`,
      zh: `${path} 是文件夹，不是文件。`,
    });
  // Opening a pipe or a device can block for ever.
  if (!stats.isFile())
    throw new ToolError({
      en: `${path} is a pipe, socket or device, not a regular file.`,
      zh: `${path} 是管道、套接字或设备，不是普通文件。`,
    });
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
    for (let at = from; at < to;) at += writeSync(file, after, at, to - at, at);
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
