import { randomBytes } from "node:crypto";
import { join, relative } from "node:path";

// A branch's folder is `branches/<name>`. When the project is a subfolder of its repository, the branch works in
// the same subfolder of that, so that git's paths stay the same.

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

export function isBranchFolder(dataDir: string, path: string): boolean {
  const inside = relative(join(dataDir, "branches"), path);
  return inside !== "" && !inside.startsWith("..");
}

export function branchPlaces(dataDir: string, path: string): BranchPlaces {
  if (!isBranchFolder(dataDir, path)) throw new Error(`${path} is not a branch's folder.`);
  const branches = join(dataDir, "branches");
  const top = join(branches, relative(branches, path).split("/")[0] ?? "");
  return { top, marker: `${top}.unfinished`, staging: `${top}.copying`, keptRepository: `${top}.git` };
}

/** The suffix keeps a new branch from taking the path of a removed one, which its session may want back. */
export function newBranchTop(dataDir: string, name: string): string {
  const words = [...name.replace(/[^\p{L}\p{N}_]+/gu, "-")].slice(0, 40).join("");
  return join(dataDir, "branches", `${words.replace(/^-|-$/g, "") || "branch"}-${randomBytes(3).toString("hex")}`);
}
