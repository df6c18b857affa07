import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { hasCode, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { nativePath } from "./paths.ts";

// Git's own files are read directly: snapshots need no git program, and a stranger's git settings can run commands.

/** A list is the index or the packed refs. Each rule of an ignore file becomes a regular expression. */
export const LIMIT_MB = { ignore: 1, text: 16, list: 500 };

export interface Repository {
  /** The top of the working files. */
  top: string;
  gitDir: string;
  /** Where refs and settings are. In a linked worktree this is not `gitDir`. */
  commonDir: string;
}

/** The bytes of a regular file that may be read. Git's files only refine a snapshot, so none is required. */
export function readOptional(path: string, limitMb: number = LIMIT_MB.text): Buffer | undefined {
  try {
    const file = nativePath(path);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (stats.size <= limitMb * 2 ** 20) return readFileSync(file);
    throw new UserError(
      t(`${path} is over ${limitMb} MB, and is not read.`, `${path} 超过了 ${limitMb} MB，无法读取。`),
      t("Check that it holds only what git expects there.", "请检查其中是否混入了不属于 git 的内容。"),
    );
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES", "EPERM", "ELOOP")) return undefined;
    throw error;
  }
}

export function readText(path: string): string | undefined {
  return readOptional(path)?.toString().trim();
}

export function repositoryAt(top: string): Repository | undefined {
  const dotGit = join(top, ".git");
  const gitDir = resolve(top, readText(dotGit)?.replace(/^gitdir: /, "") ?? ".git");
  if (readText(join(gitDir, "HEAD")) === undefined) return undefined;
  return { top, gitDir, commonDir: resolve(gitDir, readText(join(gitDir, "commondir")) ?? ".") };
}

/** The repository that holds `folder`, which may be a subfolder of it. */
export function findRepository(folder: string): Repository | undefined {
  return repositoryAt(folder) ?? (dirname(folder) === folder ? undefined : findRepository(dirname(folder)));
}

/** The commit that is checked out in the repository around `folder`. */
export function headCommit(folder: string): string | undefined {
  const repository = findRepository(folder);
  if (!repository) return undefined;
  const head = readText(join(repository.gitDir, "HEAD"));
  const ref = head?.match(/^ref: (.+)/)?.[1];
  const commit = ref ? (readText(join(repository.commonDir, ref)) ?? packedRef(repository, ref)) : head;
  return commit?.match(/^[0-9a-f]{40,64}$/)?.[0];
}

function packedRef(repository: Repository, ref: string): string | undefined {
  const refs = readOptional(join(repository.commonDir, "packed-refs"), LIMIT_MB.list);
  const end = refs?.indexOf(` ${ref}\n`) ?? -1;
  return end < 0 ? undefined : refs?.toString("latin1", refs.lastIndexOf("\n", end) + 1, end);
}
