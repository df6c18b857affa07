import { existsSync } from "node:fs";
import { join } from "node:path";
import { t } from "../i18n.ts";
import type { WorkingFolders } from "./command-files.ts";
import type { Part } from "./command-line.ts";
import { plainWords } from "./command-rules.ts";
import { byRule, type Policy, type Target } from "./policy.ts";
import { entriesIn, isFolder } from "./real-path.ts";
import type { Verdict } from "./types.ts";

// A recursive search prints from files that its command line never names.

const MAX_ENTRIES = 20_000;
const NOT_LOOKED_INTO = new Set([".git", "node_modules"]);

function searchesFolders(part: Part): boolean {
  const [name = "", ...args] = plainWords(part).map(({ value }) => value);
  if (/^[ef]?grep$/.test(name))
    return args.some((arg) => /^(-[a-zA-Z]*[rR]|--(dereference-)?rec|.*recurse$)/.test(arg));
  if (name === "git") return args[0] === "grep";
  return ["rg", "ag", "ack"].includes(name) && !args.includes("--files");
}

function searchedFolders(part: Part, folders: WorkingFolders): Target[] {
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

/** What `Read` deny and ask rules say about the files in the folders that the command searches. */
export function restrictSearches(policy: Policy, parts: readonly Part[], folders: WorkingFolders): Verdict[] {
  const rules = policy.pathRestrictions("Read");
  if (rules.length === 0) return [];
  const hint = t(
    " Use the Grep tool, which leaves such files out, or search a narrower folder.",
    "请改用会跳过此类文件的 Grep 工具，或缩小搜索范围。",
  );
  const queue = parts.filter(searchesFolders).flatMap((part) => searchedFolders(part, folders));
  let entries = 0;
  for (const folder of queue) {
    for (const entry of entriesIn(folder.real)) {
      const file = { path: join(folder.path, entry.name), real: join(folder.real, entry.name) };
      const rule = rules.find((each) => policy.covers(each, file));
      if (rule) {
        const { decision, reason } = byRule(rule);
        return [{ decision, reason: t(`It would search ${file.path}. `, `它会搜索 ${file.path}。`) + reason + hint }];
      }
      if (++entries > MAX_ENTRIES) {
        const reason = t(
          "It searches too many files to check against the Read rules.",
          "要搜索的文件太多，无法按 Read 规则逐一检查。",
        );
        return [{ decision: "ask", reason: reason + hint }];
      }
      if (entry.isDirectory() && !NOT_LOOKED_INTO.has(entry.name)) queue.push(file);
    }
  }
  return [];
}
