import type { Applied, FileChange } from "../snapshot/types.ts";
import type { TimelineContext } from "./context.ts";
import type { MoveResult, Plan, Selection } from "./types.ts";

type Outcome = Pick<Applied, "written" | "skipped">;
/** Changes whenever the session does something that makes a plan out of date. */
export declare function stampOf({ session, ledger }: TimelineContext): string;
/** The writes that a selection from a plan comes to, and the conflicts that it leaves. */
export declare function selectChanges(
  plan: Plan,
  selection: Selection,
): Pick<MoveResult, "conflicts"> & {
  changes: FileChange[];
};
/** What a move did, or with a plan's own changes, what it would do. */
export declare function resultOf(
  plan: Pick<Plan, "kind" | "title" | "head" | "draft" | "warnings">,
  { written, skipped }: Outcome,
  conflicts: MoveResult["conflicts"],
): MoveResult;
/** The result that `applyPlan` would give if nothing changed in between. */
export declare function previewPlan(plan: Plan, selection: Selection): MoveResult;
export declare function applyPlan(context: TimelineContext, plan: Plan, selection: Selection): Promise<MoveResult>;
/** Logs the move that a dead process began, once the journal has finished it. */
export declare function mendMove(context: TimelineContext, outcomes: readonly Applied[]): Promise<void>;
