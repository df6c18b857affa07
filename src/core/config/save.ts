import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { waitForLock } from "../lock.ts";
import { JsonDocument, readDocument } from "./document.ts";

/** Reads `file` afresh under a lock, and replaces it in one step. If `edit` throws, the file stays as it is. */
export async function editFile(
  file: string,
  edit: (document: JsonDocument) => Promise<string> | string,
): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const lock = await waitForLock(`${file}.lock`);
  try {
    const document = readDocument(file);
    await writeFileAtomic(file, await edit(document ?? new JsonDocument(file, "")), document ? {} : { mode: 0o600 });
  } finally {
    lock.release();
  }
}
