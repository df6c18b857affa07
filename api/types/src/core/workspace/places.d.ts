export interface BranchPlaces {
  /** What is removed with the branch, and the top of its private repository. */
  top: string;
  /** Exists while the folder is being made. */
  marker: string;
  /** Where a dependency folder is copied to before it is moved into place. */
  staging: string;
  /** Where its repository waits while the folder is removed, if commits were made in it. */
  keptRepository: string;
}
export declare function isBranchFolder(dataDir: string, path: string): boolean;
export declare function branchPlaces(dataDir: string, path: string): BranchPlaces;
/** The suffix keeps a new branch from taking the path of a removed one, which its session may want back. */
export declare function newBranchTop(dataDir: string, name: string): string;
