import { appendFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hasCode } from "../errors.ts";

// Sessions must stay reachable on a full or read-only disk, and a cache that is not saved is only slower.

function unlessUnwritable(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!hasCode(error, "ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES")) throw error;
  }
}

export function appendToCache(file: string, text: string): void {
  unlessUnwritable(() => appendFileSync(file, text, { mode: 0o600 }));
}

export function replaceCache(file: string, text: string): void {
  const draft = `${file}.${process.pid}`;
  unlessUnwritable(() => {
    try {
      writeFileSync(draft, text, { mode: 0o600 });
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
