import type { Scope } from "../plugins/scope.ts";
import type { MoveResult, Plan } from "./types.ts";
export interface ConfirmOptions {
  /** Ask even if no file would change, so that a run of Enter keys means the same every time. */
  alwaysAsk?: boolean;
  /** Leave it to the caller to tell the user how it went. */
  quiet?: boolean;
}
export declare function refillDraft(scope: Scope, text?: string): void;
/**
 * Shows which files a plan would write or delete, lets the user untick some and settle conflicts, and applies it.
 * Gives undefined if the user backs out. Without a screen it applies the plan, and conflicting files stay as they are.
 */
export declare function confirmMove(
  scope: Scope,
  plan: Plan,
  { alwaysAsk, quiet }?: ConfirmOptions,
): Promise<MoveResult | undefined>;
/** Asks what to do if a sibling has changed the folder since this branch last worked in it. */
export declare function offerReturn(scope: Scope): Promise<void>;
