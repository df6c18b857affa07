import type { LiveFolder } from "./live-tree.ts";
/** Collects the paths in one tracked folder that have changed. Only Linux orders events well enough for this. */
export declare class Watch {
  #private;
  /** A folder could not be watched, so the events say nothing for sure. */
  broken: boolean;
  constructor(top: string, cookieDir: string);
  /** Call it before listing the folder. A watch follows an inode, so it is renewed each time the path is visited. */
  add(folder: LiveFolder, device: number): void;
  mark(path: string): void;
  /** Every path that changed before this call, parents first; undefined if the whole folder must be scanned. */
  takeDirty(): Promise<string[] | undefined>;
  close(): void;
}
/** Stops watching a folder and all below it. */
export declare function unwatch(top: LiveFolder): void;
