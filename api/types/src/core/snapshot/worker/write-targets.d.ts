/** Where a path really leads, even if its end does not exist yet. */
export declare function followLinks(
  path: string,
  budget?: {
    links: number;
  },
): string;
/** The tracked paths that a write to `path` may change: its missing parent folders, outermost first, and the file. */
export declare function writeTargets(folder: string, path: string): string[];
