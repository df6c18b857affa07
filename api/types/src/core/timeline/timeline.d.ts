import type { NodeId } from "../session/nodes.ts";
import type { Session } from "../session/session.ts";
import { Signal, type Subscribable } from "../signal.ts";
import type { FileChange, TrackerStatus } from "../snapshot/types.ts";
import type { BranchFolder } from "../workspace/branch-folder.ts";
import type { Fork } from "./branches.ts";
import { type TimelineOptions } from "./context.ts";
import type {
  DiffStat,
  FileStat,
  ForkOptions,
  HistoryEntry,
  MarkPoint,
  MoveResult,
  Plan,
  Point,
  PromptPoint,
  RewindOptions,
  Selection,
  StepRequest,
} from "./types.ts";
/** One side of a diff: a point of this session, or a session's files. */
export type DiffSide = Point | Timeline;
/**
 * One session's conversation and files as one history. Only recording is loaded at launch; plans, diffs and
 * branches are loaded when they are first used.
 */
export declare class Timeline {
  #private;
  /** The state of the snapshots or of the branch's folder has changed. */
  readonly changed: Signal<void>;
  /** The branch's own folder, if this process is filling it or has filled it. */
  folder: BranchFolder | undefined;
  constructor(options: TimelineOptions);
  /** Something could not be recorded, and the user should be told. */
  get problem(): Subscribable<string>;
  get status(): TrackerStatus;
  /** Whether a command is held up by the first snapshot. */
  get waiting(): boolean;
  /**
   * Starts the first snapshot. It resolves at once, unless a crash cut a move short or the branch's folder has to be
   * written again. `folder` is the one that `fork` gave for this session.
   */
  start(folder?: BranchFolder): Promise<void>;
  /** The timeline of another session of this project, from its log alone. It can be listed, compared and merged from. */
  of(session: Session): Timeline;
  /** Marks the moment before a prompt, whose node has just been added. The snapshot is taken behind the request. */
  checkpoint(prompt: { id: NodeId }): void;
  /** Runs a tool that can write. What it changed is captured while the agent goes on. Steps may nest and overlap. */
  step<T>(request: StepRequest, run: () => Promise<T>): Promise<T>;
  /** Says that a command runs on after its step. Call the result when it ends. */
  background(title: string): () => void;
  /** Lets commands run without a checkpoint until snapshots are to be had. */
  runUnrecorded(): void;
  /** Ends a turn. Once it resolves, every step of the turn is logged. */
  settle(): Promise<void>;
  close(): Promise<void>;
  /** The prompts, bookmarks and merges of the live path, oldest first. It is the same array until they change. */
  points(): readonly (PromptPoint | MarkPoint)[];
  /** The ends of the paths that rewinds have left, newest first. Rewinding to one enters its path again. */
  abandoned(): MarkPoint[];
  /** By id or its start, prompt number or bookmark label, on any path. */
  find(ref: string): Point | undefined;
  point(ref: string): Point;
  bookmark(label: string, signal?: AbortSignal): Promise<Point>;
  planRewind(point: Point, options?: RewindOptions): Promise<Plan>;
  planUndo(options?: RewindOptions): Promise<Plan>;
  planRedo(options?: RewindOptions): Promise<Plan>;
  /** Brings what `source` has changed since the fork, or since the last merge, into this session's folder. */
  planMerge(source: Timeline, options?: Pick<RewindOptions, "paths" | "signal">): Promise<Plan>;
  /** Brings this branch's files back, if a sibling has changed them in their shared folder. */
  planReturn(): Promise<Plan | undefined>;
  /** Declines a plan from `planReturn`: the sibling's changes stay, and the model is told of them. */
  keepFiles(plan: Plan): Promise<void>;
  apply(plan: Plan, selection?: Selection): Promise<MoveResult>;
  /** The result that `apply` would give. */
  dryRun(plan: Plan, selection?: Selection): Promise<MoveResult>;
  /** What a prompt, a step or a merge changed. */
  changes(point: Point): Promise<FileChange[]>;
  /** Everything that differs between two sides, whoever changed it. Without `to`, it is this folder as it is now. */
  diff(from: DiffSide, to?: DiffSide): Promise<FileChange[]>;
  /** From this branch's files to another's. */
  compare(other: Timeline): Promise<FileChange[]>;
  /** What this branch has changed since it parted from another. */
  changesSinceFork(other: Timeline): Promise<FileChange[]>;
  /** A unified diff for the screen, cut short if it is very long. */
  unifiedDiff(changes: readonly FileChange[]): Promise<string>;
  /** The whole unified diff as raw bytes, one file at a time. */
  patches(changes: readonly FileChange[]): AsyncGenerator<Buffer>;
  measure(changes: readonly FileChange[]): Promise<FileStat[]>;
  stat(point: Point): Promise<DiffStat>;
  /** What this session's own steps and moves add up to. It reads the log and the store, and never the folder. */
  branchStat(): Promise<DiffStat>;
  history(path: string): Promise<HistoryEntry[]>;
  /** Writes a branch's log. Pass its `folder` to `start` on the branch's own timeline. */
  fork(options?: ForkOptions): Promise<Fork>;
  /** Moves this session into a new folder that holds its files, without what siblings changed since it left. */
  moveToOwnFolder(): Promise<void>;
  /** Snapshots the branch's own folder and removes it. Opening the branch again writes it back. */
  removeFolder(): Promise<void>;
  /** The folders that this conversation worked in before its present one, oldest first. */
  formerFolders(): string[];
}
