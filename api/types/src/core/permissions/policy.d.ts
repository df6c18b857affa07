import type { Origin } from "../config/store.ts";
import type { PathTest } from "./path-pattern.ts";
import type { Places } from "./places.ts";
import { type Rule } from "./rule.ts";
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
export declare function target(path: string): Target;
/** All that one call is judged against. */
export declare class Policy {
  #private;
  readonly mode: PermissionMode;
  readonly places: Places;
  constructor(
    mode: PermissionMode,
    places: Places,
    rules: readonly ActiveRule[],
    pathTest: (rule: ActiveRule, specifier: string) => PathTest,
  );
  rules(decision: Decision, ...tools: string[]): ActiveRule[];
  /** An allow rule must cover where the path leads. A deny or ask rule holds for the link too. */
  covers(rule: ActiveRule, { path, real }: Target): boolean;
}
export declare function byRule({ decision, text, origin }: ActiveRule): Verdict;
export declare function byMode(mode: PermissionMode): Verdict;
/** Deny beats ask beats allow. Suggestions are kept only if together they would settle every question. */
export declare function strictest(first: Verdict, ...others: Verdict[]): Verdict;
export declare function refuseParent({ places }: Policy, parent: string): Verdict;
