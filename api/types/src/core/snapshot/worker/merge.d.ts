import type { MergeLabels } from "../types.ts";
/** Merges line by line. Bytes are never decoded, so any encoding and line ending comes through as it was. */
export declare function merge3(
  base: Buffer,
  ours: Buffer,
  theirs: Buffer,
  labels: MergeLabels,
):
  | {
      clean: boolean;
      bytes: Buffer;
    }
  | undefined;
