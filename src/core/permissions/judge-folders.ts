import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { t } from "../i18n.ts";
import type { WorkingFolders } from "./command-files.ts";
import {
  type Copy,
  changedFolders,
  copiedFolders,
  packedFolders,
  searchedFolders,
  takesAway,
} from "./command-folders.ts";
import type { Part } from "./command-line.ts";
import { restrictFile } from "./judge-file.ts";
import { type ActiveRule, byRule, type Policy, type Target, target } from "./policy.ts";
import { entriesIn, isFolder, isWithin } from "./real-path.ts";
import type { Verdict } from "./types.ts";

const MAX_ENTRIES = 20_000;
const NOT_LOOKED_INTO = new Set([".git", "node_modules"]);

function below({ path, real }: Target, name: string): Target {
  return { path: join(path, name), real: join(real, name) };
}

/** The verdict of the first rule that `ruleFor` gives for a path in `folder`. */
function restrictFolder(folder: Target, ruleFor: (name: string) => ActiveRule | undefined, hint = ""): Verdict[] {
  const queue = [""];
  let entries = 0;
  for (const inner of queue) {
    for (const entry of entriesIn(join(folder.real, inner))) {
      const name = join(inner, entry.name);
      const rule = ruleFor(name);
      if (rule) {
        const { decision, reason } = byRule(rule);
        const { path } = below(folder, name);
        return [{ decision, reason: t(`It would reach ${path}. `, `它会涉及 ${path}。`) + reason + hint }];
      }
      if (++entries > MAX_ENTRIES) {
        const reason = t(
          `${folder.path} holds too many files to check against the rules.`,
          `${folder.path} 中的文件太多，无法按规则逐一检查。`,
        );
        return [{ decision: "ask", reason: reason + hint }];
      }
      if (entry.isDirectory() && !NOT_LOOKED_INTO.has(entry.name)) queue.push(name);
    }
  }
  return [];
}

/** The paths that the command replaces or takes away with a folder, and that may be settings or git's files. */
function guardedFiles(policy: Policy, parts: readonly Part[], copies: Copy[], folders: WorkingFolders): Target[] {
  const placesIn = ({ real }: Target): string[] =>
    policy.places.protectedPlaces.filter((place) => isWithin(real, place));
  const leaving = parts.filter(takesAway).flatMap((part) => changedFolders(part, folders));
  return [
    ...leaving.flatMap(placesIn).filter((place) => existsSync(place)),
    ...copies.flatMap(({ from, to }) => [
      ...placesIn(to).filter((place) => existsSync(join(from.real, relative(to.real, place)))),
      // A folder that is new holds no settings that are in use.
      ...(isFolder(to.real) ? entriesIn(from.real).map(({ name }) => join(to.path, name)) : []),
    ]),
  ].map(target);
}

/** What path rules and the guard on settings say about the files in the folders that the command works through. */
export function restrictFolders(policy: Policy, parts: readonly Part[], folders: WorkingFolders): Verdict[] {
  const reads = policy.pathRestrictions("Read");
  const edits = policy.pathRestrictions("Edit");
  const find = (rules: readonly ActiveRule[], file: Target): ActiveRule | undefined =>
    rules.find((rule) => policy.covers(rule, file));
  const isLookedInto = ({ real }: Target): boolean => !NOT_LOOKED_INTO.has(basename(real));
  const useGrep = t(
    " Use the Grep tool, which leaves such files out, or search a narrower folder.",
    "请改用会跳过此类文件的 Grep 工具，或缩小搜索范围。",
  );

  const searched = reads.length > 0 ? parts.flatMap((part) => searchedFolders(part, folders)) : [];
  const packed = reads.length > 0 ? parts.flatMap((part) => packedFolders(part, folders)) : [];
  const changed = edits.length > 0 ? parts.flatMap((part) => changedFolders(part, folders)).filter(isLookedInto) : [];
  const copies = parts.flatMap((part) => copiedFolders(part, folders));
  const ruledCopies = reads.length + edits.length > 0 ? copies.filter(({ from }) => isLookedInto(from)) : [];
  const ruleForCopy = ({ from, to }: Copy, name: string): ActiveRule | undefined => {
    // A rule such as `Read(.env)` holds for the copy too, so nothing gets out from under it.
    const escaped = reads.filter((rule) => !policy.covers(rule, below(to, name)));
    return find(escaped, below(from, name)) ?? find(edits, below(to, name));
  };

  return [
    ...searched.flatMap((folder) => restrictFolder(folder, (name) => find(reads, below(folder, name)), useGrep)),
    ...packed.flatMap((folder) => restrictFolder(folder, (name) => find(reads, below(folder, name)))),
    ...changed.flatMap((folder) => restrictFolder(folder, (name) => find(edits, below(folder, name)))),
    ...ruledCopies.flatMap((copy) => restrictFolder(copy.from, (name) => ruleForCopy(copy, name))),
    ...guardedFiles(policy, parts, copies, folders).flatMap((file) => restrictFile(policy, "Edit", file) ?? []),
  ];
}
