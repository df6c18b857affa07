/** Python's virtual environments hold absolute paths, so they need a set-up command instead. */
export declare const DEPENDENCY_FOLDERS: readonly string[];
export interface CopyJob {
  staging: string;
  copies: {
    from: string;
    to: string;
  }[];
}
/** Of the paths that a snapshot left out, those that match the patterns and can be copied. */
export declare function chooseCopies(
  uncaptured: Iterable<string>,
  patterns: readonly string[],
  source: string,
  folder: string,
): Promise<string[]>;
/** Copies in a thread of its own, which has ended by the time this settles. */
export declare function copyInBackground(
  job: CopyJob,
  signal: AbortSignal,
  onProgress: (files: number) => void,
): Promise<void>;
