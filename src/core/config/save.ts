import { writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { hasCode } from "../errors.ts";
import { waitForLock } from "../lock.ts";
import { JsonDocument, readDocument } from "./document.ts";
import { replaceFile } from "./replace-file.ts";

/** Reads `file` afresh under a lock, and replaces it in one step. If `edit` throws, the file stays as it is. */
export async function editFile(
  file: string,
  edit: (document: JsonDocument) => Promise<string> | string,
): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const lock = await waitForLock(`${file}.lock`);
  try {
    const document = readDocument(file);
    await replaceFile(file, await edit(document ?? new JsonDocument(file, "")), document ? undefined : 0o600);
  } finally {
    lock.release();
  }
}

/** Personal rules must not be committed by accident. A .gitignore that is already beside `file` is the user's. */
export function keepOutOfGit(file: string): void {
  try {
    writeFileSync(join(dirname(file), ".gitignore"), `/.gitignore\n/${basename(file)}\n`, { flag: "wx" });
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  }
}
