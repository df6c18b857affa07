export type { BranchFolder, BranchFolderStatus } from "./branch-folder.ts";
