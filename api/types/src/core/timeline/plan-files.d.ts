import type { TimelineContext } from "./context.ts";
import type { Chains } from "./ledger.ts";
import type { Plan, PlannedFile } from "./types.ts";
export type FilePlan = Pick<Plan, "files" | "warnings">;
/** Names the first few of a list, and counts the rest. */
export declare function someOf(names: readonly string[], limit: number): string;
/** Tells the paths that lie at or under the chosen ones. Without a choice, all do. */
export declare function pathFilter(folder: string, paths: readonly string[] | undefined): (path: string) => boolean;
/** A mistyped path must not pass for a move that had nothing to do. */
export declare function requireMatches(
  folder: string,
  paths: readonly string[] | undefined,
  changed: readonly string[],
): void;
export declare function revertChains(context: TimelineContext, chains: Chains): Promise<PlannedFile[]>;
/** Turns what each path should hold into what can be done to the folder as it stands. */
export declare function finishFiles(
  context: TimelineContext,
  wanted: readonly PlannedFile[],
  paths?: readonly string[],
): Promise<FilePlan>;
