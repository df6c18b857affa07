import { Signal } from "../signal.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { isBranchFolder } from "./places.ts";

export { isBranchFolder };
export interface BranchFolderSpec {
  store: ObjectStore;
  dataDir: string;
  /** The folder that it branches from, whose repository and dependency folders it takes. */
  source: string;
  snapshot: Snapshot;
  /** Patterns, as in .gitignore, for more of what the snapshot left out. */
  copy: readonly string[];
  /** The user's set-up command. With one, the usual dependency folders are not copied. */
  setup?: ((folder: string, signal: AbortSignal) => Promise<void>) | undefined;
}
export interface BranchFolderStatus {
  phase: "files" | "dependencies" | "setup" | "ready" | "failed";
  /** In files. While dependencies are copied, `total` is 0: counting them first would take as long. */
  done: number;
  total: number;
  /** What went wrong, for the user. Unless the phase is "failed", the folder is usable all the same. */
  problems: readonly string[];
  /** The ignored folders and large files of the source that the branch does not have. */
  leftOut: readonly string[];
}
/** A branch's own folder while it is being made. */
export declare class BranchFolder {
  #private;
  readonly path: string;
  readonly changed: Signal<BranchFolderStatus>;
  /** Its files and its repository are there. Tools must wait for this. */
  readonly ready: Promise<void>;
  /** Its dependencies are there too, or `status.problems` says why not. Never rejects. */
  readonly prepared: Promise<void>;
  status: BranchFolderStatus;
  constructor(path: string, spec: BranchFolderSpec, hasFiles: boolean);
  /** Stops copying dependencies and ends the set-up command. */
  cancel(): Promise<void>;
}
/** Starts to make a folder that holds a snapshot. Its path is known, and exists, at once. */
export declare function createBranchFolder(
  spec: BranchFolderSpec & {
    name: string;
  },
): BranchFolder;
/** What is left to do for a branch's folder that is missing, or whose making was cut short. */
export declare function unfinishedWork(dataDir: string, path: string): "files" | "dependencies" | undefined;
/** Does the `unfinishedWork`, if there is any, and gives the folder while it is being made. */
export declare function ensureBranchFolder(
  spec: BranchFolderSpec & {
    path: string;
  },
): BranchFolder | undefined;
/** The caller takes a snapshot first. Commits made in the branch are kept, and come back if it is rebuilt. */
export declare function removeBranchFolder(store: ObjectStore, dataDir: string, path: string): Promise<void>;
