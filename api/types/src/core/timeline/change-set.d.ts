import type { ChangeSet } from "../session/file-records.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import { type Entry, FileChange, type Hash } from "../snapshot/types.ts";
/** Folders that come and go with their files are not worth counting or naming. */
export declare function isFileChange({ before, after }: FileChange): boolean;
export declare function isCaptured({ before, after }: FileChange): boolean;
export declare function differs({ before, after }: FileChange): boolean;
export declare function countFiles(set: ChangeSet): number;
export declare function hasChanges(set: ChangeSet | undefined): set is ChangeSet;
export declare function packChanges(store: ObjectStore, changes: FileChange[]): Promise<ChangeSet>;
export declare function unpackChanges(store: ObjectStore, set: ChangeSet): Promise<FileChange[]>;
export declare function hashesOf(entries: readonly Entry[]): Hash[];
export declare function requireObjects(store: ObjectStore, hashes: readonly Hash[]): Promise<void>;
/** Each path's first `before` with its last `after`, without the paths that end as they began. */
export declare function netChanges(changes: Iterable<FileChange>): FileChange[];
export declare function byPath(
  a: {
    path: string;
  },
  b: {
    path: string;
  },
): number;
/** The folders above a path, nearest first. */
export declare function ancestorsOf(path: string): string[];
export declare function isOutside(path: string): boolean;
