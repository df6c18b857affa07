import type { RichLine } from "../plugins/ui-api.ts";
import type { ConflictCause, DiffStat, Doubt, MoveResult, Point } from "./types.ts";
export declare function fileCount(files: number): string;
/** Such as "3 files +12 -3". */
export declare function statLine(
  { files, added, removed }: DiffStat,
  {
    withFiles,
  }?: {
    withFiles?: boolean | undefined;
  },
): Exclude<RichLine, string>;
export declare function pointName(point: Point): string;
export declare function causeText(cause: ConflictCause): string;
export declare function doubtText(doubt: Doubt): string;
/** One line on what a move did. */
export declare function moveSummary({ kind, title, written, deleted, conversation }: MoveResult): string;
/** A line for each thing that a move left undone. */
export declare function moveProblems({ conflicts, failed, warnings }: MoveResult): string[];
