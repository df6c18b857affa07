import { resolve } from "node:path";
import { findRepository, readOptional } from "../snapshot/git-files.ts";
import { expandHome } from "./real-path.ts";

export const USER_GIT_SETTINGS = ["~/.gitconfig", "~/.config/git/config"];

const HOOKS_PATH = /^[ \t]*hookspath[ \t]*=[ \t]*(?:"([^"\n]+)"|([^#;\n]*[^#;\s]))/gim;

/** The folders that `core.hooksPath` names for the repository around `folder`, in its settings or the user's. */
export function hooksPaths(folder: string): string[] {
  const repository = findRepository(folder);
  if (!repository) return [];
  return [resolve(repository.commonDir, "config"), ...USER_GIT_SETTINGS]
    .flatMap((file) => [...(readOptional(expandHome(file))?.toString() ?? "").matchAll(HOOKS_PATH)])
    .map(([, quoted, plain = ""]) => resolve(repository.top, expandHome(quoted ?? plain)))
    .filter((path) => path !== "/dev/null");
}
