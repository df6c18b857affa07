import { appendFileSync } from "node:fs";
import { hasCode } from "../errors.ts";
import { replacePrivateFile } from "../private-file.ts";

// Sessions must stay reachable on a full or read-only disk, and a cache that is not saved is only slower.

function unlessUnwritable(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!hasCode(error, "ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES")) throw error;
  }
}

/** JSON in ASCII alone. Read as "latin1", it needs no decoding, takes half the memory and parses faster. */
export function asciiJson(value: unknown): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\x80-\uffff]/g, escaped);
}

export function appendToCache(file: string, text: string): void {
  unlessUnwritable(() => appendFileSync(file, text, { mode: 0o600 }));
}

export function replaceCache(file: string, text: string | Buffer): void {
  unlessUnwritable(() => replacePrivateFile(file, text));
}
