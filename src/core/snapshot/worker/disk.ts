import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { processStamp } from "../../lock.ts";

export function withFile<T>(path: string | Buffer, flags: string | number, use: (fd: number) => T): T {
  const fd = openSync(path, flags, 0o600);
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
