import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import writeFileAtomic from "write-file-atomic";
import { waitForLock } from "../lock.ts";
import { BOM, JsonDocument, readDocument } from "./document.ts";
import type { KeyPath } from "./tree.ts";

/** `text` with one value set, or with `undefined` removed. Comments, BOM, indentation and line ends stay. */
export function withValue(text: string, path: KeyPath, value: unknown): string {
  const bom = text.startsWith(BOM) ? BOM : "";
  const body = text.slice(bom.length) || "{}\n";
  const indent = /^[ \t]+(?=")/m.exec(body)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length };
  return bom + applyEdits(body, modify(body, [...path], value, { formattingOptions }));
}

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
