/** Finds the first place in each log under `folders` that holds `text`, whatever its case. */
export declare function searchLogs(
  folders: readonly string[],
  text: string,
  signal?: AbortSignal,
): AsyncGenerator<{
  id: string;
  excerpt: string;
}>;
