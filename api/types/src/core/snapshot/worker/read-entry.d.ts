import { type Stats } from "node:fs";
import type { Entry, Hash } from "../types.ts";
export declare const UNREADABLE: Entry;
/** What a failure to read a path says about it. Any other failure, such as too many open files, is thrown again. */
export declare function entryAfter(error: unknown): Entry;
export declare function statOrEntry(path: string): Stats | Entry;
export declare function permissions(mode: number): number;
/** The entry of a regular file. `keep` must be done with the bytes when it returns. */
export declare function readFile(
  path: string,
  stats: Pick<Stats, "size" | "mode">,
  keep: (bytes: Buffer) => Hash,
): Entry;
/** The entry of anything but a file that is to be read. */
export declare function describe(path: string, stats: Stats): Entry;
export declare function fullPath(folder: string, path: string): string;
/** Whether a link or a file stands where one of the path's folders should be. */
export declare function isObstructed(folder: string, path: string): boolean;
/** What is at a tracked path now. As in a scan, nothing lies below a link. */
export declare function readEntry(folder: string, path: string, keep: (bytes: Buffer) => Hash): Entry;
