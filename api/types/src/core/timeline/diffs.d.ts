import type { FileChange } from "../snapshot/types.ts";
import type { TimelineContext } from "./context.ts";
import type { DiffStat, FileStat, HistoryEntry, MarkPoint, Point, PromptPoint } from "./types.ts";
/** What a prompt's steps, one step or a merge changed. */
export declare function changesAt({ ledger }: TimelineContext, point: Point): Promise<FileChange[]>;
/** A session stands for its folder as it is now, or in a shared folder for the files that it last left there. */
export declare function diffSides(
  here: TimelineContext,
  from: Point | TimelineContext,
  to: Point | TimelineContext | undefined,
): Promise<FileChange[]>;
export declare function measure({ store }: TimelineContext, changes: readonly FileChange[]): Promise<FileStat[]>;
export declare function totalOf(stats: readonly FileStat[]): DiffStat;
/** A diff for the screen, which ends with a count of the files that it has no room for. */
export declare function shownDiff({ store }: TimelineContext, changes: readonly FileChange[]): Promise<string>;
/** The steps and merges on the live path that changed a file, oldest first. */
export declare function fileHistory(
  context: TimelineContext,
  points: readonly (PromptPoint | MarkPoint)[],
  file: string,
): Promise<HistoryEntry[]>;
