import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { untilAborted } from "../abort.ts";
import { describeError, UserError } from "../errors.ts";
import { oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import type { NodeId } from "../session/nodes.ts";
import type { Session } from "../session/session.ts";
import { Signal, type Subscribable, type Unsubscribe } from "../signal.ts";
import type { FileChange, TrackerStatus } from "../snapshot/types.ts";
import type { BranchFolder } from "../workspace/branch-folder.ts";
import { isBranchFolder } from "../workspace/places.ts";
import type { BranchChanges } from "./branch-changes.ts";
import type { Fork } from "./branches.ts";
import { TimelineContext, type TimelineOptions } from "./context.ts";
import { LivePoints } from "./live-points.ts";
import { findPoint, unknownPoint } from "./points.ts";
import { Recorder } from "./recorder.ts";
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

/** How long closing waits for a prompt's snapshot that is held up by the first one. */
const CLOSE_PATIENCE_MS = 2000;

/** One side of a diff: a point of this session, or a session's files. */
export type DiffSide = Point | Timeline;

/**
 * One session's conversation and files as one history. Only recording is loaded at launch; plans, diffs and
 * branches are loaded when they are first used.
 */
export class Timeline {
  /** The state of the snapshots or of the branch's folder has changed. */
  readonly changed = new Signal();
  /** The branch's own folder, if this process is filling it or has filled it. */
  folder: BranchFolder | undefined;
  readonly #context: TimelineContext;
  readonly #recorder: Recorder;
  readonly #points: LivePoints;
  #recovery: Promise<void> = Promise.resolve();
  /** A move failed, and may have written files that the log does not tell of. */
  #moveFailed = false;
  #watching: Unsubscribe[] = [];
  #branchChanges: BranchChanges | undefined;

  constructor(options: TimelineOptions) {
    this.#context = new TimelineContext(options);
    this.#recorder = new Recorder(this.#context);
    this.#points = new LivePoints(this.#context);
    this.#recorder.waitChanged.subscribe(() => this.changed.emit());
  }

  /** Something could not be recorded, and the user should be told. */
  get problem(): Subscribable<string> {
    return this.#recorder.problem;
  }

  get status(): TrackerStatus {
    return this.#context.tracker.status;
  }

  /** Whether a command is held up by the first snapshot. */
  get waiting(): boolean {
    return this.#recorder.waiting;
  }

  /** Whether a tool that can write has run since the session was opened. */
  get ranSteps(): boolean {
    return this.#recorder.ranSteps;
  }

  /** Whether the log ends in the middle of a step or a move. Opening the session for writing mends that. */
  get unfinished(): boolean {
    const { ledger } = this.#context;
    return ledger.openSteps().length > 0 || ledger.endsInMove;
  }

  /**
   * Starts the first snapshot. It resolves at once, unless a crash cut a move short or the branch's folder has to be
   * written again. `folder` is the one that `fork` gave for this session.
   */
  async start(folder?: BranchFolder): Promise<void> {
    const { session, ledger, options } = this.#context;
    if (session.readOnly) return;
    const own = !folder && ledger.records.length > 0 && isBranchFolder(options.dataDir, session.workspace);
    this.#useFolder(own ? await this.#rebuildFolder() : folder);
    this.#recorder.mendSteps();
    this.#moveFailed = ledger.endsInMove;
    this.#recovery = this.#recover().catch((error: unknown) => this.#report(error));
    if (this.#moveFailed) await this.#recovery;
  }

  /** Logs a move that wrote its files and could not be logged then. Nothing else may be logged before it. */
  async catchUp(): Promise<void> {
    if (!this.#moveFailed) return;
    const attempt = this.#recovery.then(() => this.#recover());
    this.#recovery = Promise.allSettled([attempt]).then(() => undefined);
    await attempt;
  }

  /** The timeline of another session of this project, from its log alone. It can be listed, compared and merged from. */
  of(session: Session): Timeline {
    return new Timeline({ ...this.#context.options, session, hooks: undefined, isBusy: undefined });
  }

  /** Marks the moment before a prompt, whose node has just been added. The snapshot is taken behind the request. */
  checkpoint(prompt: { id: NodeId }): void {
    this.#recorder.checkpoint(prompt.id);
  }

  /** Runs a tool that can write. What it changed is captured while the agent goes on. Steps may nest and overlap. */
  async step<T>(request: StepRequest, run: () => Promise<T>): Promise<T> {
    await untilAborted(this.#recovery, request.signal);
    // A command needs the branch's dependencies too, and must not be taken for their maker.
    if (this.folder) await untilAborted(request.paths ? this.folder.ready : this.folder.prepared, request.signal);
    return this.#recorder.step(request, run);
  }

  /** Says that a command runs on after its step. Call the result when it ends. */
  background(title: string): () => void {
    return this.#recorder.background(title);
  }

  /** Lets commands run without a checkpoint until snapshots are to be had. */
  runUnrecorded(): void {
    this.#recorder.runUnrecorded();
  }

  /** Ends a turn. Once it resolves, every step of the turn is logged. */
  settle(): Promise<void> {
    return this.#recorder.endTurn();
  }

  /** With `until`, it waits for snapshots and the branch's files until that aborts, and not only for a moment. */
  async close(until?: AbortSignal): Promise<void> {
    const moment = (): Promise<void> => delay(CLOSE_PATIENCE_MS, undefined, { ref: false });
    const givenUp = until && !until.aborted ? once(until, "abort") : moment();
    await Promise.race([Promise.allSettled([this.folder?.ready]), givenUp]);
    await this.#recorder.close(givenUp);
    for (const stop of this.#watching.splice(0)) stop();
  }

  /**
   * The prompts, bookmarks and merges of the live path, oldest first: all, or those from the newest `prompts` prompts
   * on. It is the same array until they change.
   */
  points({ prompts = Number.POSITIVE_INFINITY } = {}): readonly (PromptPoint | MarkPoint)[] {
    return this.#points.list(prompts);
  }

  /** The ends of the paths that rewinds have left, newest first. Rewinding to one enters its path again. */
  abandoned(): readonly MarkPoint[] {
    return this.#points.tips;
  }

  /** By id or its start, prompt number or bookmark label, on any path. */
  find(ref: string): Point | undefined {
    return findPoint(this.#context, ref);
  }

  point(ref: string): Point {
    const point = this.find(ref);
    if (!point) throw unknownPoint(ref);
    return point;
  }

  async bookmark(label: string, signal?: AbortSignal): Promise<Point> {
    const { session, ledger } = this.#context;
    await this.flush();
    const snapshot = await this.#context.capture(signal);
    const id = ledger.newId();
    const files = { root: snapshot?.root, git: snapshot?.gitHead };
    session.append({ type: "bookmark", id, at: Date.now(), node: session.head, label: oneLine(label), ...files });
    const point = this.point(id);
    await this.#context.options.hooks?.checkpoint(point);
    return point;
  }

  async planRewind(point: Point, options: RewindOptions = {}): Promise<Plan> {
    await this.flush(options.exact);
    return (await import("./rewind.ts")).planRewind(this.#context, point, options);
  }

  async planUndo(options: RewindOptions = {}): Promise<Plan> {
    await this.flush(options.exact);
    return (await import("./rewind.ts")).planUndo(this.#context, this.points(), options);
  }

  async planRedo(options: RewindOptions = {}): Promise<Plan> {
    await this.flush(options.exact);
    return (await import("./rewind.ts")).planRedo(this.#context, options);
  }

  /** Brings what `source` has changed since the fork, or since the last merge, into this session's folder. */
  async planMerge(source: Timeline, options: Pick<RewindOptions, "paths" | "signal"> = {}): Promise<Plan> {
    await Promise.all([this.flush(true), source.flush(true)]);
    return (await import("./merge.ts")).planMerge(this.#context, source.#context, options);
  }

  /** Brings this branch's files back, if a sibling has changed them in their shared folder. */
  async planReturn(): Promise<Plan | undefined> {
    const { session, ledger, activity } = this.#context;
    if (session.readOnly || ledger.records.length === 0 || activity.offset === 0) return undefined;
    const { planReturn, siblingNotices } = await import("./branches.ts");
    if (siblingNotices(this.#context).length === 0) return undefined;
    await this.flush();
    const plan = await planReturn(this.#context);
    return plan.files.length > 0 ? plan : undefined;
  }

  /** Declines a plan from `planReturn`: the sibling's changes stay, and the model is told of them. */
  async keepFiles(plan: Plan): Promise<void> {
    (await import("./branches.ts")).keepFiles(this.#context, plan);
  }

  async apply(plan: Plan, selection: Selection = {}): Promise<MoveResult> {
    try {
      return await (await import("./apply.ts")).applyPlan(this.#context, plan, selection);
    } catch (error) {
      this.#moveFailed = this.#context.ledger.endsInMove;
      throw error;
    }
  }

  /** The result that `apply` would give. */
  async dryRun(plan: Plan, selection: Selection = {}): Promise<MoveResult> {
    return (await import("./apply.ts")).previewPlan(plan, selection);
  }

  /** What a prompt, a step or a merge changed. */
  async changes(point: Point): Promise<FileChange[]> {
    return (await import("./diffs.ts")).changesAt(this.#context, point);
  }

  /** Everything that differs between two sides, whoever changed it. Without `to`, it is this folder as it is now. */
  async diff(from: DiffSide, to?: DiffSide): Promise<FileChange[]> {
    await this.flush(true);
    const side = (given: DiffSide): Point | TimelineContext => (given instanceof Timeline ? given.#context : given);
    return (await import("./diffs.ts")).diffSides(this.#context, side(from), to && side(to));
  }

  /** From this branch's files to another's. */
  async compare(other: Timeline): Promise<FileChange[]> {
    await Promise.all([this.flush(true), other.flush(true)]);
    return (await import("./merge.ts")).compareBranches(this.#context, other.#context);
  }

  /** What this branch has changed since it parted from another. */
  async changesSinceFork(other: Timeline): Promise<FileChange[]> {
    await Promise.all([this.flush(true), other.flush(true)]);
    return (await import("./merge.ts")).changesSinceFork(this.#context, other.#context);
  }

  /** A unified diff for the screen, cut short if it is very long. */
  async unifiedDiff(changes: readonly FileChange[]): Promise<string> {
    return (await import("./diffs.ts")).shownDiff(this.#context, changes);
  }

  /** The whole unified diff as raw bytes, one file at a time. */
  async *patches(changes: readonly FileChange[]): AsyncGenerator<Buffer> {
    yield* (await import("./patch.ts")).patches(this.#context.store, changes);
  }

  /** Counts lines in the first `limit` files, which is 500 by default. */
  async measure(changes: readonly FileChange[], limit?: number): Promise<FileStat[]> {
    return (await import("./diffs.ts")).measure(this.#context, changes, limit);
  }

  /** Past 500 files, no lines are counted. */
  async stat(point: Point): Promise<DiffStat> {
    return (await import("./diffs.ts")).statOf(this.#context, await this.changes(point));
  }

  /** What this session's own steps and moves add up to. It reads the log and the store, and never the folder. */
  async branchStat(): Promise<DiffStat> {
    const { session, ledger } = this.#context;
    if (ledger.records.length === session.inheritedFileRecords) return { files: 0, added: 0, removed: 0 };
    const { BranchChanges } = await import("./branch-changes.ts");
    this.#branchChanges ??= new BranchChanges(this.#context);
    return this.#branchChanges.total();
  }

  async history(path: string): Promise<HistoryEntry[]> {
    await this.flush();
    return (await import("./diffs.ts")).fileHistory(this.#context, this.points(), path);
  }

  /** Writes a branch's log. Pass its `folder` to `start` on the branch's own timeline. */
  async fork(options: ForkOptions = {}): Promise<Fork> {
    await this.flush(options.ownFolder);
    return (await import("./branches.ts")).fork(this.#context, options);
  }

  /** Moves this session into a new folder that holds its files, without what siblings changed since it left. */
  async moveToOwnFolder(): Promise<void> {
    this.#context.requireIdle();
    await this.flush(true);
    this.#useFolder(await (await import("./branches.ts")).moveToOwnFolder(this.#context));
  }

  /** Snapshots the branch's own folder and removes it. Opening the branch again writes it back. */
  async removeFolder(): Promise<void> {
    this.#context.requireIdle();
    await this.flush(true);
    await (await import("./branches.ts")).removeFolder(this.#context);
  }

  /** The folders that this conversation worked in before its present one, oldest first. */
  formerFolders(): string[] {
    const { ledger, session } = this.#context;
    return ledger.moves.flatMap(({ formerFolder: path }) => (path && path !== session.workspace ? [path] : []));
  }

  /** Waits until the log tells of all that has happened; with `snapshots`, of the checkpoints' snapshots too. */
  async flush(snapshots = false): Promise<void> {
    await this.#recovery;
    await this.catchUp();
    await this.folder?.ready;
    this.#recorder.sliceBackground();
    await this.#recorder.flush();
    if (snapshots) await this.#recorder.snapshotsLogged();
  }

  async #recover(): Promise<void> {
    const outcomes = await this.#context.tracker.recover();
    if (outcomes.length > 0) await (await import("./apply.ts")).mendMove(this.#context, outcomes);
    this.#moveFailed = false;
  }

  /** A folder that cannot be written again must not keep the conversation from opening. */
  async #rebuildFolder(): Promise<BranchFolder | undefined> {
    try {
      return await (await import("./branches.ts")).rebuildFolder(this.#context);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.#recorder.problem.emit(describeError(error));
      return undefined;
    }
  }

  #useFolder(folder: BranchFolder | undefined): void {
    this.folder = folder;
    for (const stop of this.#watching) stop();
    const sources = [this.#context.tracker.changed, ...(folder ? [folder.changed] : [])];
    this.#watching = sources.map((source) => source.subscribe(() => this.changed.emit()));
    this.changed.emit();
  }

  #report(error: unknown): void {
    const cause = describeError(error);
    if (this.#watching.length === 0) return;
    this.#recorder.problem.emit(
      t(`If a restore was interrupted, it cannot be finished yet: ${cause}`, `如有中断的恢复，目前无法完成：${cause}`),
    );
  }
}
