export interface Repository {
  /** The top of the working files. */
  top: string;
  gitDir: string;
  /** Where refs and settings are. In a linked worktree this is not `gitDir`. */
  commonDir: string;
}
/** The bytes of a regular file that may be read. Git's files only refine a snapshot, so none is required. */
export declare function readOptional(path: string): Buffer | undefined;
export declare function repositoryAt(top: string): Repository | undefined;
/** The repository that holds `folder`, which may be a subfolder of it. */
export declare function findRepository(folder: string): Repository | undefined;
/** The commit that is checked out in the repository around `folder`. */
export declare function headCommit(folder: string): string | undefined;
/** The paths in a repository's index, read again when it changes. */
export declare class GitIndex {
  #private;
  constructor(repository: Repository);
  /** The names in a folder, given from the top, that are or hold tracked paths. */
  namesIn(folder: string): Set<string>;
}
/** Reads index versions 2 to 4. A damaged index gives the paths before the damage. */
export declare function indexPaths(index: Buffer, hashBytes: number): string[];
