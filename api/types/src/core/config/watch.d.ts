import type { Unsubscribe } from "../signal.ts";
/**
 * Calls `onChange` when one of `files` is written, replaced, created or removed. Folders are watched instead of the
 * files, as is each folder's parent, so that a `.timeloom` folder that appears later is noticed.
 */
export declare function watchFiles(
  files: readonly string[],
  onChange: () => void,
  onError: (error: unknown) => void,
): Unsubscribe;
