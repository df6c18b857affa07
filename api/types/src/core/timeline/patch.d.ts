import type { ObjectStore } from "../snapshot/store.ts";
import type { FileChange } from "../snapshot/types.ts";
import type { FileStat } from "./types.ts";
export declare function measureChange(store: ObjectStore, change: FileChange): Promise<FileStat>;
/** A unified diff in git's form, one file at a time. */
export declare function patches(store: ObjectStore, changes: readonly FileChange[]): AsyncGenerator<Buffer>;
