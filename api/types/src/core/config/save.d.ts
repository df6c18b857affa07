import { JsonDocument } from "./document.ts";
/** Reads `file` afresh under a lock, and replaces it in one step. If `edit` throws, the file stays as it is. */
export declare function editFile(
  file: string,
  edit: (document: JsonDocument) => Promise<string> | string,
): Promise<void>;
