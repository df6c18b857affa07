export { doubtText, fileCount, moveProblems, moveSummary, pointName, statLine } from "./describe.ts";
export { type ConfirmOptions, confirmMove, offerReturn, refillDraft } from "./dialogs.ts";
export { diffSide } from "./sides.ts";
export type { DiffSide, Timeline } from "./timeline.ts";
export type {
  DiffStat,
  FileStat,
  ForkOptions,
  HistoryEntry,
  MarkPoint,
  MoveResult,
  Plan,
  PlannedFile,
  Point,
  PromptPoint,
  Resolution,
  Restore,
  RewindOptions,
  Selection,
  StepPoint,
} from "./types.ts";
