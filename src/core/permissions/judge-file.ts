import { homedir } from "node:os";
import { dirname } from "node:path";
import { t } from "../i18n.ts";
import { type ActiveRule, byMode, byRule, type Decision, type Policy, type Target } from "./policy.ts";
import { isFolder, isWithin } from "./real-path.ts";
import type { Verdict } from "./types.ts";

/** `Read` rules hold for every tool that reads files, and `Edit` rules for every tool that writes them. */
export type FileUse = "Read" | "Edit";

/** A deny rule, an ask rule or the guard on settings: what no allow rule gets past. */
export function restrictFile(policy: Policy, use: FileUse, file: Target, tool: string = use): Verdict | undefined {
  const find = (decision: Decision): ActiveRule | undefined =>
    policy.rules(decision, use, tool).find((rule) => policy.covers(rule, file));
  // An edit shows what it replaces, so a file that may not be read may not be edited.
  const unreadable = policy.rules("deny", "Read").find((rule) => rule.specifier && policy.covers(rule, file));
  const rule = find("deny") ?? unreadable ?? find("ask");
  if (rule) return byRule(rule);

  if (use === "Read" || policy.mode === "bypassPermissions") return undefined;
  if (!policy.places.isProtected(file.path, file.real)) return undefined;
  return {
    decision: "ask",
    reason: t(
      `${file.real} is among the settings, plugins and git files, where every change needs approval.`,
      `${file.real} 属于设置、插件或 git 文件，每次修改都需要批准。`,
    ),
  };
}

export function judgeFile(policy: Policy, use: FileUse, file: Target, tool: string = use): Verdict {
  const restriction = restrictFile(policy, use, file, tool);
  if (restriction) return restriction;
  if (policy.mode === "bypassPermissions") return byMode(policy.mode);

  const open = policy.places.isOpen(file.real);
  if (open && use === "Read") {
    return { decision: "allow", reason: t("Reading in the project is free.", "读取项目内的文件无需批准。") };
  }
  if (open && policy.mode === "acceptEdits") return byMode(policy.mode);

  const editable = policy.rules("allow", "Edit").filter((rule) => rule.specifier !== undefined);
  const rule = [...policy.rules("allow", use, tool), ...editable].find((each) => policy.covers(each, file));
  if (rule) return byRule(rule);
  return {
    decision: "ask",
    reason: open
      ? t("Changing a file needs approval.", "修改文件需要批准。")
      : t(`${file.real} is outside the project.`, `${file.real} 位于项目之外。`),
    suggestions: [`${use}(${suggestedPattern(policy, file.real)})`],
  };
}

function suggestedPattern({ places }: Policy, real: string): string {
  const ownData = places.isOwnData(real);
  if (isWithin(places.workspace, real) && !ownData) return "./**";
  const folder = isFolder(real) ? real : dirname(real);
  const escaped = (path: string): string => `/${path.replace(/[*?[\]\\]/g, "\\$&")}`;
  const tooWide = ownData || isWithin(folder, homedir());
  return tooWide ? escaped(real) : `${escaped(folder)}/**`;
}
