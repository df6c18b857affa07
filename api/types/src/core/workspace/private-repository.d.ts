import { type Repository } from "../snapshot/git-files.ts";
import type { BranchPlaces } from "./places.ts";
/** The repository that the project belongs to, and the project's path inside it. */
export declare function sourceRepository(source: string):
  | {
      repository: Repository;
      subfolder: string;
    }
  | undefined;
/** Whether anything was committed, staged or stashed in a branch's repository. */
export declare function hasOwnObjects(top: string): boolean;
export interface RepositorySpec {
  places: BranchPlaces;
  source: string;
  /** The source is another branch, which may be removed, so its own objects are copied rather than borrowed. */
  fromBranch: boolean;
  commit: string | undefined;
}
export declare function makePrivateRepository({ places, source, fromBranch, commit }: RepositorySpec): Promise<void>;
