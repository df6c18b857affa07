import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { promisify } from "node:util";
import { hasCode, unlessMissing } from "../errors.ts";
import { findRepository, type Repository, readOptional } from "../snapshot/git-files.ts";
import { GitIndex } from "../snapshot/git-index.ts";
import type { BranchPlaces } from "./places.ts";

// A branch's repository borrows the objects of the user's, and writes nothing there: no worktree entry, no ref.

/** The repository that the project belongs to, and the project's path inside it. */
export function sourceRepository(source: string): { repository: Repository; subfolder: string } | undefined {
  const repository = findRepository(source);
  if (!repository) return undefined;
  const subfolder = relative(repository.top, source);
  return subfolder === "" || new GitIndex(repository).namesIn(subfolder).size > 0
    ? { repository, subfolder }
    : undefined;
}

/** Whether anything was committed, staged or stashed in a branch's repository. */
export function hasOwnObjects(top: string): boolean {
  const objects = unlessMissing(() => readdirSync(join(top, ".git", "objects"), { recursive: true, encoding: "utf8" }));
  return objects?.some((path) => path.includes("/") && !path.startsWith("info/")) ?? false;
}

/** Variables such as GIT_DIR would aim git at the user's repository, so it gets only those that find its settings. */
async function git(args: string[], input?: Buffer): Promise<Buffer> {
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  const options = { env: { PATH, HOME, XDG_CONFIG_HOME }, cwd: "/", maxBuffer: 2 ** 30 };
  const running = promisify(execFile)("git", args, { ...options, encoding: "buffer" });
  // If git exits before it has read its input, its own error is the one that says why.
  running.child.stdin?.on("error", () => undefined).end(input);
  return (await running).stdout;
}

export interface RepositorySpec {
  places: BranchPlaces;
  source: string;
  /** The source is another branch, which may be removed, so its own objects are copied rather than borrowed. */
  fromBranch: boolean;
  commit: string | undefined;
}

export async function makePrivateRepository({ places, source, fromBranch, commit }: RepositorySpec): Promise<void> {
  const { top, staging, keptRepository } = places;
  const gitDir = join(top, ".git");
  if (existsSync(gitDir)) return;
  if (existsSync(keptRepository)) return renameSync(keptRepository, gitDir);
  const origin = sourceRepository(source);
  if (!origin) return;
  const { repository, subfolder } = origin;
  copyIgnoreFiles(repository.top, top, subfolder);
  const run = (args: string[], input?: Buffer): Promise<Buffer> =>
    git(["--git-dir", staging, "--work-tree", top, ...args], input);

  rmSync(staging, { recursive: true, force: true });
  const sharing = fromBranch ? ["--local", "--no-hardlinks"] : ["--shared"];
  await git(["clone", "--quiet", "--bare", "--template=", ...sharing, repository.commonDir, staging]);
  await run(["config", "core.bare", "false"]);
  await run(["config", "--remove-section", "remote.origin"]);
  for (const [key, value] of await localSettings(repository)) await run(["config", key, value]);
  await run(["symbolic-ref", "HEAD", `refs/heads/${basename(top)}`]);
  if (commit) {
    await run(["update-ref", "HEAD", commit]);
    await run(["read-tree", commit]);
  }
  if (commit && subfolder !== "") {
    const elsewhere = await run(["ls-files", "-z", "--", `:(top,literal,exclude)${subfolder}`]);
    await run(["update-index", "--skip-worktree", "-z", "--stdin"], elsewhere);
  }
  mkdirSync(join(staging, "info"), { recursive: true });
  writeFileSync(join(staging, "info", "exclude"), readOptional(join(repository.commonDir, "info", "exclude")) ?? "");
  renameSync(staging, gitDir);
}

function copyIgnoreFiles(from: string, to: string, subfolder: string): void {
  for (let folder = subfolder; folder !== "" && folder !== ".";) {
    folder = dirname(folder);
    const patterns = readOptional(join(from, folder, ".gitignore"));
    if (patterns) writeFileSync(join(to, folder, ".gitignore"), patterns);
  }
}

/** The name and address that the user commits under in this project, and how it treats line ends and modes. */
async function localSettings(repository: Repository): Promise<[key: string, value: string][]> {
  const keys = "^(user\\.(name|email)|core\\.(autocrlf|eol|filemode))$";
  try {
    const found = await git(["config", "--file", join(repository.commonDir, "config"), "--get-regexp", keys]);
    return Array.from(found.toString().matchAll(/^(\S+) (.*)$/gm), ([, key = "", value = ""]) => [key, value]);
  } catch (error) {
    // Status 1 means that none of them is set.
    if (hasCode(error, "1")) return [];
    throw error;
  }
}
