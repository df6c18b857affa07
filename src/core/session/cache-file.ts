import { appendFileSync } from "node:fs";
import { hasCode } from "../errors.ts";
import { replacePrivateFile } from "../private-file.ts";
import { unicodeEscape } from "../unicode-escape.ts";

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
  return JSON.stringify(value).replace(/[\x80-\uffff]/g, unicodeEscape);
}

export function appendToCache(file: string, text: string): void {
  unlessUnwritable(() => appendFileSync(file, text, { mode: 0o600 }));
}

export function replaceCache(file: string, text: string | Buffer): void {
  unlessUnwritable(() => replacePrivateFile(file, text));
}
