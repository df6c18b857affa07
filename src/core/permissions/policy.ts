import { resolve } from "node:path";
import type { Origin } from "../config/store.ts";
import { t } from "../i18n.ts";
import type { PathTest } from "./path-pattern.ts";
import type { Places } from "./places.ts";
import { realPath } from "./real-path.ts";
import { namesTool, type Rule } from "./rule.ts";
import type { PermissionMode, Verdict } from "./types.ts";

export type Decision = Verdict["decision"];

/** A rule that is in force. */
export interface ActiveRule extends Rule {
  decision: Decision;
  /** Undefined for a grant that lasts until the session closes. */
  origin: Origin | undefined;
}

/** A path as it was given, and where it leads. */
export interface Target {
  path: string;
  real: string;
}

export function target(path: string): Target {
  return { path: resolve(path), real: realPath(path) };
}

/** All that one call is judged against. */
export class Policy {
  readonly mode: PermissionMode;
  readonly places: Places;
  readonly #rules: readonly ActiveRule[];
  readonly #pathTest: (rule: ActiveRule, specifier: string) => PathTest;
  readonly #pathTests = new Map<ActiveRule, PathTest>();

  constructor(
    mode: PermissionMode,
    places: Places,
    rules: readonly ActiveRule[],
    pathTest: (rule: ActiveRule, specifier: string) => PathTest,
  ) {
    this.mode = mode;
    this.places = places;
    this.#rules = rules;
    this.#pathTest = pathTest;
  }

  rules(decision: Decision, ...tools: string[]): ActiveRule[] {
    return this.#rules.filter((rule) => rule.decision === decision && tools.some((tool) => namesTool(rule, tool)));
  }

  /** The deny rules, then the ask rules, that name paths. */
  pathRestrictions(use: "Read" | "Edit"): ActiveRule[] {
    return [...this.rules("deny", use), ...this.rules("ask", use)].filter(({ specifier }) => specifier !== undefined);
  }

  /** An allow rule must cover where the path leads. A deny or ask rule holds for the link too. */
  covers(rule: ActiveRule, { path, real }: Target): boolean {
    const { specifier } = rule;
    if (specifier === undefined) return true;
    const test = this.#pathTests.getOrInsertComputed(rule, () => this.#pathTest(rule, specifier));
    return this.places.namesOf(real).some(test) || (rule.decision !== "allow" && path !== real && test(path));
  }
}

export function byRule({ decision, text, origin }: ActiveRule): Verdict {
  const [en, zh] = origin ? [` (${origin.source})`, `（来自 ${origin.source}）`] : ["", ""];
  const reasons = {
    allow: t(`Allowed by the rule ${text}${en}.`, `规则 ${text} 允许此操作${zh}。`),
    ask: t(`The rule ${text}${en} asks first.`, `规则 ${text} 要求先询问${zh}。`),
    deny: t(`Denied by the rule ${text}${en}.`, `规则 ${text} 禁止此操作${zh}。`),
  };
  return { decision, reason: reasons[decision] };
}

export function byMode(mode: PermissionMode): Verdict {
  return { decision: "allow", reason: t(`Allowed in ${mode} mode.`, `${mode} 模式允许此操作。`) };
}

/** Deny beats ask beats allow. Suggestions are kept only if together they would settle every question. */
export function strictest(first: Verdict, ...others: Verdict[]): Verdict {
  const verdicts = [first, ...others];
  const asks = verdicts.filter((verdict) => verdict.decision === "ask");
  const final =
    verdicts.find((verdict) => verdict.decision === "deny") ?? asks.find((verdict) => !verdict.suggestions?.length);
  if (final) return final;
  const [ask] = asks;
  return ask ? { ...ask, suggestions: [...new Set(asks.flatMap((verdict) => verdict.suggestions ?? []))] } : first;
}

export function refuseParent({ places }: Policy, parent: string): Verdict {
  return {
    decision: "deny",
    reason: t(
      `${parent} belongs to another branch. This one works in ${places.workspace}: use that folder, or relative paths.`,
      `${parent} 属于另一个分支。当前分支的工作区是 ${places.workspace}，请改用该文件夹或相对路径。`,
    ),
  };
}

export function refuseInPlan(): Verdict {
  return {
    decision: "deny",
    reason: t(
      "Plan mode only reads, and this is not known to change nothing. Present a plan with ExitPlanMode first.",
      "计划模式下只能读取，而该操作可能会做出更改。请先用 ExitPlanMode 提交计划。",
    ),
  };
}
