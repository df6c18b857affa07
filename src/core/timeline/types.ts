import type { NodeId } from "../session/nodes.ts";
import type { Entry, FileChange } from "../snapshot/types.ts";

// Paths here are relative to the session's folder, and absolute outside it.

/** Why it may be wrong to take a step's changes back. */
export type Doubt =
  /** A command of another session ran in the folder at the same time. */
  | "overlap"
  /** It moved files in from where no snapshot reaches, so these may be their only copies. */
  | "movedIn"
  /** The process died during the step, or the disk was full, so its end was captured later. */
  | "crash"
  /** The files changed while a background command and the agent were both at work. */
  | "background"
  /** The files changed while a background command ran and the agent rested, so the user may have done it. */
  | "idle";

interface PointBase {
  id: string;
  title: string;
  at: number;
  /** Where the conversation ends at this point. */
  head: NodeId | null;
  /** How many of the session's file records came before it. */
  position: number;
}

/** Just before a tool call that could write. */
export interface StepPoint extends PointBase {
  kind: "step";
  tool: string;
  /** How many files it changed. */
  files: number;
  running: boolean;
  /** It ran without a checkpoint, so what it changed is unknown. */
  unrecorded: boolean;
  doubt: Doubt | undefined;
}

/** Just before a prompt. Its id is that of the prompt's node. */
export interface PromptPoint extends PointBase {
  kind: "prompt";
  /** Counted from 1 along its path. */
  number: number;
  steps: StepPoint[];
  /** Why the whole snapshot failed, if it did. */
  failure: string | undefined;
}

export interface MarkPoint extends PointBase {
  /** `merge` is just before a merge, and `tip` is the end of a path that was left. */
  kind: "bookmark" | "merge" | "tip";
}

/** A moment that conversation and files can return to. */
export type Point = PromptPoint | StepPoint | MarkPoint;

export interface DiffStat {
  files: number;
  added: number;
  removed: number;
}

export interface FileStat extends FileChange {
  added: number;
  removed: number;
  /** It has no lines to count: it is binary, very large, or no longer stored. */
  binary: boolean;
}

export type Restore = "both" | "code" | "conversation";

export type Resolution = "keep" | "overwrite" | "markers";

export type ConflictCause =
  /** Both sides changed the same lines. */
  | "lines"
  /** Both sides changed a file that has no lines, or one side deleted it. */
  | "whole"
  /** A file stands where a folder is needed, or the other way round. */
  | "blocked"
  /** It changed beside a background command, which may not be what changed it. */
  | "uncertain"
  /** It was moved in from a place that cannot be restored. */
  | "onlyCopy"
  /** Its bytes are not in the store, so nothing can replace them. */
  | "uncaptured";

export interface PlannedFile {
  path: string;
  now: Entry;
  /** What will stand there; in a conflict, what `overwrite` would put there. */
  target: Entry;
  /** A folder that only comes or goes with the files in it. Previews leave it out. */
  implied: boolean;
  /** Changes from elsewhere were merged in, and stay. */
  merged: boolean;
  doubt: Doubt | undefined;
  conflict: { cause: ConflictCause; choices: Resolution[]; markers: Entry | undefined } | undefined;
}

export type MoveKind = "rewind" | "undo" | "redo" | "merge" | "return" | "fork";

/** What a move would do. Making one changes nothing, and the preview shows the same plan that runs. */
export interface Plan {
  kind: MoveKind;
  /** For the user, such as the prompt that it goes back before. */
  title: string;
  /** Where the conversation will end. Absent if it stays as it is. */
  head: { to: NodeId | null } | undefined;
  /** The prompt to put back into the input. */
  draft: string | undefined;
  files: PlannedFile[];
  /** What the move cannot take back, such as git's HEAD or a command that ran without a checkpoint. */
  warnings: string[];
  /** What `apply` needs to log the move. */
  basis: PlanBasis;
}

interface PlanBasis {
  /** The conversation's end and the count of changes when it was planned. A plan that is out of date is refused. */
  stamp: string;
  /** Whether it moves files at all. */
  code: boolean;
  /** The position that the files return to. Absent when the move is a change of its own, as a merge is. */
  to: number | undefined;
  /** Changes that stay on disk although the conversation no longer tells of them. */
  leftBehind: string[];
  /** The conversation is cut between two tool calls of one reply. */
  midReply: boolean;
  redoes?: string;
  merge?: { session: string; root: string | undefined; incoming: FileChange[]; summary: string };
}

export interface RewindOptions {
  /** "both" by default. */
  restore?: Restore;
  /** Restore the whole snapshot, not only this session's changes. */
  exact?: boolean;
  /** Only these files and folders. */
  paths?: readonly string[];
  /** Stops the wait for the first snapshot. */
  signal?: AbortSignal;
}

export interface Selection {
  /** The planned paths to write; all of them by default. */
  paths?: readonly string[];
  /** What to do with every conflict, or with each by its path; "keep" by default. */
  conflicts?: Resolution | ReadonlyMap<string, Resolution>;
}

export interface MoveResult {
  kind: MoveKind;
  title: string;
  written: string[];
  deleted: string[];
  /** Conflicts that are left: files kept as they were, and files that now hold markers. */
  conflicts: { path: string; markers: boolean }[];
  /** Files that could not be written, each with the cause. Running the move again finishes it. */
  failed: { path: string; message: string }[];
  conversation: boolean;
  draft: string | undefined;
  warnings: string[];
}

export interface HistoryEntry {
  /** The step or merge that changed the file, which is also the point just before it did. */
  point: StepPoint | MarkPoint;
  prompt: PromptPoint | undefined;
  change: FileChange;
}

export interface StepRequest {
  toolUseId: string;
  tool: string;
  title: string;
  /** The command that it runs. The title stands in for it by default. */
  command?: string | undefined;
  /** The absolute paths that it writes, or undefined if it may write anything. */
  paths: readonly string[] | undefined;
  signal: AbortSignal;
}

export interface ForkOptions {
  /** The present by default. */
  at?: Point;
  id?: string;
  name?: string;
  /** Give the branch a folder of its own. */
  ownFolder?: boolean;
}

export interface TimelineHooks {
  /** Gives the reason to refuse a move, if there is one. */
  beforeMove(plan: Plan): Promise<string | undefined>;
  moved(result: MoveResult): Promise<void> | void;
  /** A prompt's snapshot, or a bookmark, is logged. */
  checkpoint(point: Point): Promise<void> | void;
}
