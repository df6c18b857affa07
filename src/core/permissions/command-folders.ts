import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { t } from "../i18n.ts";
import { operandsOf, transferOf, type WorkingFolders } from "./command-files.ts";
import type { Part } from "./command-line.ts";
import { plainWords } from "./command-rules.ts";
import { restrictFile } from "./judge-file.ts";
import { type ActiveRule, byRule, type Policy, type Target, target } from "./policy.ts";
import { entriesIn, isFolder } from "./real-path.ts";
import type { Verdict } from "./types.ts";

// Searching, copying, moving or removing a folder reaches files that the command line never names.

const MAX_ENTRIES = 20_000;
const NOT_LOOKED_INTO = new Set([".git", "node_modules"]);

interface Copy {
  from: Target;
  to: Target;
}

function searchesFolders(part: Part): boolean {
  const [name = "", ...args] = plainWords(part).map(({ value }) => value);
  if (/^[ef]?grep$/.test(name))
    return args.some((arg) => /^(-[a-zA-Z]*[rR]|--(dereference-)?rec|.*recurse$)/.test(arg));
  if (name === "git") return args[0] === "grep";
  return ["rg", "ag", "ack"].includes(name) && !args.includes("--files");
}

function searchedFolders(part: Part, folders: WorkingFolders): Target[] {
  if (!searchesFolders(part)) return [];
  const operands = plainWords(part)
    .slice(1)
    .filter(({ value }) => !value.startsWith("-"));
  // The first operand is usually the pattern, which says nothing about where the search goes.
  const [, ...places] = operands[0]?.value === "grep" ? operands.slice(1) : operands;
  const namesPlace = places.some((place) => folders.targets(place).some(({ real }) => existsSync(real)));
  const readsPipe = part.piped && !/grep$|^git$/.test(plainWords(part)[0]?.value ?? "");
  const here = namesPlace || readsPipe ? [] : folders.targets({ value: ".", text: ".", kind: "literal" });
  return [...operands.flatMap((operand) => folders.targets(operand)), ...here].filter(({ real }) => isFolder(real));
}

/** The folders whose every file the part removes, moves or changes. */
function changedFolders(part: Part, folders: WorkingFolders): Target[] {
  const [program, ...args] = plainWords(part);
  const name = program?.value ?? "";
  const recurses = args.some(({ value }) => /^(-[a-zA-Z]*[rR]|--rec)/.test(value));
  const operands = ["rm", "chmod", "chown"].includes(name) && recurses ? operandsOf(args) : [];
  const moved = name === "mv" ? (transferOf(part)?.sources ?? []) : [];
  return [...operands, ...moved].flatMap((arg) => folders.targets(arg)).filter(({ real }) => isFolder(real));
}

/** Each folder that the part copies or moves, and the folder in which its files arrive. */
function copiedFolders(part: Part, folders: WorkingFolders): Copy[] {
  const transfer = transferOf(part);
  if (!transfer) return [];
  const [name, ...args] = plainWords(part).map(({ value }) => value);
  const ontoTarget = args.some((arg) => /^(-[a-zA-Z]*T|--no-target-directory)/.test(arg));
  return transfer.sources.flatMap((source) => {
    // `src/.`, and for rsync `src/`, stands for what is in the folder.
    const spills = ontoTarget || basename(source.value) === "." || (name === "rsync" && source.value.endsWith("/"));
    const arrival = (from: Target, to: Target): Target =>
      spills || !isFolder(to.real) ? to : target(join(to.path, basename(from.path)));
    return folders
      .targets(source)
      .filter(({ real }) => isFolder(real))
      .flatMap((from) => folders.targets(transfer.to).map((to) => ({ from, to: arrival(from, to) })));
  });
}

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
  const changed = edits.length > 0 ? parts.flatMap((part) => changedFolders(part, folders)).filter(isLookedInto) : [];
  const copies = parts.flatMap((part) => copiedFolders(part, folders));
  const ruledCopies = reads.length + edits.length > 0 ? copies.filter(({ from }) => isLookedInto(from)) : [];
  const ruleForCopy = ({ from, to }: Copy, name: string): ActiveRule | undefined => {
    // A rule such as `Read(.env)` holds for the copy too, so nothing gets out from under it.
    const escaped = reads.filter((rule) => !policy.covers(rule, below(to, name)));
    return find(escaped, below(from, name)) ?? find(edits, below(to, name));
  };
  // Settings and git's files lie at the top of a folder, so they are replaced only by a copy into one that exists.
  const arriving = copies
    .filter(({ to }) => isFolder(to.real))
    .flatMap(({ from, to }) => entriesIn(from.real).map(({ name }) => target(join(to.path, name))));

  return [
    ...searched.flatMap((folder) => restrictFolder(folder, (name) => find(reads, below(folder, name)), useGrep)),
    ...changed.flatMap((folder) => restrictFolder(folder, (name) => find(edits, below(folder, name)))),
    ...ruledCopies.flatMap((copy) => restrictFolder(copy.from, (name) => ruleForCopy(copy, name))),
    ...arriving.flatMap((file) => restrictFile(policy, "Edit", file) ?? []),
  ];
}
