import { writeFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";

/** Replaces `file` in one step, or throws and leaves it as it is. Without `mode` it keeps the one that it has. */
export function replaceFile(file: string, text: string, mode?: number): Promise<void> {
  // The library takes a short write for a whole one, and on a full disk would put a cut-off file in place.
  return writeFileAtomic(file, "", { mode, tmpfileCreated: (temporary) => writeFile(temporary, text) });
}
