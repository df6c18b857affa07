import { renameSync, rmSync, writeFileSync } from "node:fs";

/** Replaces an owner-only file in one step, or throws and leaves it as it is. Its folder must exist. */
export function replacePrivateFile(file: string, text: string | Buffer): void {
  const temporary = `${file}.${process.pid}`;
  try {
    writeFileSync(temporary, text, { mode: 0o600 });
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
