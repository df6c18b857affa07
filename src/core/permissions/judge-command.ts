import { existsSync } from "node:fs";
import { oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import { changesFolder, printsFiles, readArguments, WorkingFolders, writtenArguments } from "./command-files.ts";
import { allParts, type CommandLine, type Part, readCommandLine } from "./command-line.ts";
import { exactSpecifier, mayRestrict, partText, restricts, suggestedSpecifier, uncovered } from "./command-rules.ts";
import { judgeFile, restrictFile } from "./judge-file.ts";
import { restrictFolders } from "./judge-folders.ts";
import {
  type ActiveRule,
  byMode,
  byRule,
  type Policy,
  refuseInPlan,
  refuseParent,
  strictest,
  type Target,
} from "./policy.ts";
import { onlyReads } from "./reading-commands.ts";
import { realPath } from "./real-path.ts";
import { matchesCommand, wildcardPieces } from "./rule.ts";
import type { Verdict } from "./types.ts";
import type { Argument } from "./wrappers.ts";

/** Judges each program and redirection of a command line. */
export function judgeCommand(policy: Policy, tool: string, command: string): Verdict {
  const line = readCommandLine(command);
  if (policy.mode === "plan" && !onlyReads(line)) return refuseInPlan();
  const parts = allParts(line.parts);
  const folders = new WorkingFolders(policy.places.workspace, parts);
  const restricting = [...policy.rules("deny", tool, "Bash"), ...policy.rules("ask", tool, "Bash")];
  const allowing = policy.rules("allow", tool);
  const ask = (reason: string): Verdict => {
    return { decision: "ask", reason, suggestions: [`${tool}(${exactSpecifier(command)})`] };
  };

  const restrictions = [
    ...restricting
      .filter((rule) => matchesCommand(rule.specifier ?? "*", command) || parts.some((part) => restricts(rule, part)))
      .map(byRule),
    ...fileRestrictions(policy, line, parts, folders),
    ...restrictFolders(policy, parts, folders),
  ];
  const exact = allowing.find((rule) => isExactly(rule, command));
  if (exact) return strictest(byRule(exact), ...restrictions);

  const blanket = allowing.find((rule) => rule.specifier === undefined);
  const free = policy.mode === "bypassPermissions" ? byMode(policy.mode) : blanket && byRule(blanket);
  const unguarded = free !== undefined && restricting.length === 0;
  if (line.malformed && !(unguarded && policy.mode === "bypassPermissions")) {
    return strictest(ask(t("The command could not be parsed.", "无法解析该命令。")), ...restrictions);
  }
  if (line.unclear && !unguarded) {
    const reason = t("What this command runs is only known when it runs.", "该命令实际执行的内容要到运行时才能确定。");
    return strictest(ask(reason), ...restrictions);
  }
  const doubts = [
    ...restricting
      .filter((rule) => parts.some((part) => mayRestrict(rule, part)))
      .map(({ text }) => t(`Once expanded, it may match the rule ${text}.`, `展开后可能匹配规则 ${text}。`)),
    ...guardedFiles(policy, line, parts, free !== undefined)
      .filter((file) => folders.isOpaque(file))
      .map(unknownFile),
  ].map(ask);
  if (free) return strictest(free, ...restrictions, ...doubts);

  const redirections = line.redirections.flatMap(({ file, writes }) =>
    folders.knows(file)
      ? folders.targets(file).map((each) => judgeFile(policy, writes ? "Edit" : "Read", each))
      : [ask(unknownFile(file))],
  );
  const staysInside = !folders.unknown && folders.folders.every((folder) => isOpen(policy, folder));
  const needingRules = line.parts.filter(
    (part) => !(staysInside && changesFolder(part) && part.assignments.length === 0),
  );
  return strictest(
    judgeParts(allowing, tool, needingRules) ?? ask(needsApproval(command)),
    ...restrictions,
    ...doubts,
    ...redirections,
  );
}

/** Undefined if there is nothing for a rule to speak about. */
function judgeParts(allowing: readonly ActiveRule[], tool: string, parts: readonly Part[]): Verdict | undefined {
  const open = parts.flatMap((part) => uncovered(allowing, part));
  if (open[0]) {
    const suggestions = [...new Set(open.map((part) => `${tool}(${suggestedSpecifier(part)})`))];
    return { decision: "ask", reason: needsApproval(partText(open[0])), suggestions };
  }
  const used = allowing.find((rule) => allParts(parts).some((part) => restricts(rule, part)));
  return used && byRule(used);
}

function needsApproval(command: string): string {
  const shown = oneLine(command, 80);
  return t(`No rule allows: ${shown}`, `没有规则允许：${shown}`);
}

function unknownFile({ text }: Argument): string {
  const shown = oneLine(text, 80);
  return t(`The file ${shown} is only known when the command runs.`, `文件 ${shown} 要到运行时才能确定。`);
}

function redirected({ redirections }: CommandLine, writes: boolean): Argument[] {
  return redirections.filter((each) => each.writes === writes).map(({ file }) => file);
}

/** The arguments that must be known to be judged. A shell that is `free` is held only to the user's path rules. */
function guardedFiles(policy: Policy, line: CommandLine, parts: Part[], free: boolean): Argument[] {
  const guardsReads = policy.pathRestrictions("Read").length > 0;
  const guardsWrites = !free || policy.pathRestrictions("Edit").length > 0;
  return [
    ...(guardsReads ? [...redirected(line, false), ...parts.filter(printsFiles).flatMap(readArguments)] : []),
    ...(guardsWrites ? [...redirected(line, true), ...parts.flatMap(writtenArguments)] : []),
  ];
}

/** What path rules, the guard on settings and the branch's boundary say about the files that the command names. */
function fileRestrictions(policy: Policy, line: CommandLine, parts: Part[], folders: WorkingFolders): Verdict[] {
  // A wrapper and what it wraps have the same arguments.
  const targets = (args: Argument[]): Target[] =>
    [...new Map(args.map((arg) => [`${arg.kind} ${arg.value}`, arg])).values()].flatMap((arg) => folders.targets(arg));
  const written = targets([...redirected(line, true), ...parts.flatMap(writtenArguments)]);
  const read = targets([...redirected(line, false), ...parts.flatMap(readArguments)]).filter(({ real }) =>
    existsSync(real),
  );
  const parent = [...written, ...read].map(({ real }) => policy.places.parentHolding(real)).find(Boolean);
  return [
    parent ? refuseParent(policy, parent) : undefined,
    ...written.map((file) => restrictFile(policy, "Edit", file)),
    ...read.map((file) => restrictFile(policy, "Read", file)),
  ].filter((verdict) => verdict !== undefined);
}

function isExactly({ specifier }: ActiveRule, command: string): boolean {
  const pieces = wildcardPieces(specifier ?? "*");
  return pieces.length === 1 && pieces[0] === command.trim();
}

function isOpen(policy: Policy, folder: string): boolean {
  return policy.places.isOpen(realPath(folder));
}
