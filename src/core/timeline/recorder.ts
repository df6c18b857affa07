import { lstatSync } from "node:fs";
import { resolve } from "node:path";
import { untilAborted } from "../abort.ts";
import { describeError, UserError, unlessMissing } from "../errors.ts";
import { oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import type { FileRecord } from "../session/file-records.ts";
import type { NodeId } from "../session/nodes.ts";
import { Signal } from "../signal.ts";
import { nativePath } from "../snapshot/paths.ts";
import type { FileChange, Snapshot } from "../snapshot/types.ts";
import { withoutOthers } from "./activity.ts";
import { differs, packChanges, unpackChanges } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import { promptPointOf } from "./points.ts";
import type { StepRequest } from "./types.ts";

/** No command runs for longer, so a file that was saved later than this after a crashed step is not the step's. */
const LONGEST_STEP_MS = 10 * 60_000;

/** The file tools of all sessions in this process that have written, and have yet to announce it. */
const unannounced = new Set<Promise<void>>();

interface OpenStep {
  record: FileRecord<"step">;
  /** The end of the folder's activity when the step began. Unknown after a crash. */
  offset: number | undefined;
}

interface Seen {
  changes: FileChange[];
  root?: string;
  overlap?: boolean;
}

type StepDraft = Omit<FileRecord<"step">, "type" | "id" | "at" | "node">;

/** Logs checkpoints and steps while the agent works. */
export class Recorder {
  /** Something that should have been recorded was not. */
  readonly problem = new Signal<string>();
  readonly waitChanged = new Signal();
  readonly #context: TimelineContext;
  /** Captures after steps. The next step waits for them, but the next request does not. */
  readonly #closing = new Set<Promise<void>>();
  /** Captures that may have to wait for the first snapshot. */
  readonly #slow = new Set<Promise<void>>();
  /** Captures that end the commands of a dead process. */
  readonly #mending = new Set<Promise<void>>();
  /** Ends the wait of each command that is held up by its checkpoint. */
  readonly #waits = new Set<() => void>();
  readonly #backgroundTitles: string[] = [];
  #backgroundStep: OpenStep | undefined;
  #slicing: Promise<void> = Promise.resolve();
  #inTurn = false;
  #mayRunUnrecorded = false;
  #unrecordedSteps = 0;
  #ranCommand = false;
  #closed = false;

  constructor(context: TimelineContext) {
    this.#context = context;
  }

  get waiting(): boolean {
    return this.#waits.size > 0 && this.#context.tracker.status.phase !== "ready";
  }

  checkpoint(id: NodeId): void {
    this.#context.session.append({ type: "checkpoint", id, at: Date.now() });
    this.#inTurn = true;
    this.#keep(this.#slow, this.#snapshot(id));
    this.sliceBackground();
  }

  async step<T>(request: StepRequest, run: () => Promise<T>): Promise<T> {
    const { toolUseId, tool, title, paths, signal } = request;
    const { tracker } = this.#context;
    await untilAborted(Promise.all(this.#closing), signal);
    await untilAborted(tracker.unlocked(), signal);
    const offset = this.#context.activity.offset;
    const before = paths ? { entries: [...(await tracker.captureTargets(paths))] } : await this.#beforeCommand(signal);
    signal.throwIfAborted();
    const record = this.#begin({ toolUseId, tool, title: oneLine(title, 120), ...before });
    try {
      return await run();
    } finally {
      const ended = this.#keep(this.#closing, this.#end({ record, offset }));
      if (paths) this.#keep(unannounced, ended);
    }
  }

  /** Lets commands run unrecorded for as long as there is no snapshot to be had. */
  runUnrecorded(): void {
    this.#mayRunUnrecorded = true;
    for (const stop of this.#waits) stop();
  }

  background(title: string): () => void {
    this.#backgroundTitles.push(title);
    this.sliceBackground();
    let running = true;
    return () => {
      if (!running) return;
      running = false;
      this.#backgroundTitles.splice(this.#backgroundTitles.indexOf(title), 1);
      this.sliceBackground();
    };
  }

  /** Logs what background commands have changed so far, so that each prompt gets its own share of it. */
  sliceBackground(): void {
    if (!this.#backgroundStep && this.#backgroundTitles.length === 0) return;
    const slice = async (): Promise<void> => {
      await Promise.all(this.#closing);
      if (this.#closed || this.#context.tracker.status.phase !== "ready") return;
      const offset = this.#context.activity.offset;
      const snapshot = await this.#context.capture();
      if (this.#backgroundStep) await this.#end(this.#backgroundStep, snapshot);
      this.#backgroundStep = undefined;
      if (!snapshot || this.#closed || this.#backgroundTitles.length === 0) return;
      const title = oneLine(this.#backgroundTitles.join("; "), 120);
      const background = this.#inTurn ? "background" : "idle";
      this.#backgroundStep = { record: this.#begin({ tool: "Bash", title, root: snapshot.root, background }), offset };
    };
    this.#slicing = this.#keep(this.#slow, this.#slicing.then(slice));
  }

  /** Ends the steps that a dead process left open, with the files as they are now. */
  mendSteps(): void {
    for (const record of this.#context.ledger.openSteps()) {
      const ended = this.#end({ record, offset: undefined });
      this.#keep(record.entries ? this.#closing : this.#mending, ended);
    }
  }

  /** Resolves once every step that has run is logged. */
  async flush(): Promise<void> {
    await Promise.all([...this.#closing, ...this.#mending, this.#slicing]);
  }

  /** Resolves once every checkpoint's snapshot is logged too. */
  async snapshotsLogged(): Promise<void> {
    await Promise.all([...this.#slow, ...this.#mending]);
  }

  async endTurn(): Promise<void> {
    this.#inTurn = false;
    this.sliceBackground();
    await Promise.all([...this.#closing, this.#slicing]);
    if (this.#ranCommand) this.#context.tracker.audit();
    this.#ranCommand = false;
  }

  /** `patienceMs` limits the wait for the first snapshot, which the next launch would carry on. */
  async close(patienceMs: number): Promise<void> {
    this.#backgroundTitles.length = 0;
    this.sliceBackground();
    await Promise.all([...this.#closing, this.#slicing]);
    await new Promise<void>((done) => {
      const timer = setTimeout(done, patienceMs);
      this.snapshotsLogged().finally(() => {
        clearTimeout(timer);
        done();
      });
    });
    this.#closed = true;
  }

  async #snapshot(id: NodeId): Promise<void> {
    const unrecorded = this.#unrecordedSteps;
    let snapshot: Snapshot | undefined;
    try {
      snapshot = await this.#context.capture();
    } catch (error) {
      this.#log({ type: "snapshot", of: id, error: describeError(error) });
      throw error;
    }
    if (!snapshot || this.#closed) return;
    if (unrecorded !== this.#unrecordedSteps) {
      const error = t("A command ran before the snapshot was complete.", "快照完成前已有命令运行。");
      return this.#log({ type: "snapshot", of: id, error });
    }
    this.#log({ type: "snapshot", of: id, root: snapshot.root, git: snapshot.gitHead });
    const point = promptPointOf(this.#context, id);
    if (point) await this.#context.options.hooks?.checkpoint(point);
  }

  async #beforeCommand(signal: AbortSignal): Promise<Pick<StepDraft, "root" | "git">> {
    this.#ranCommand = true;
    const skipped = this.#mayRunUnrecorded && this.#context.tracker.status.phase !== "ready";
    const snapshot = skipped ? undefined : await this.#waitForCapture(signal);
    if (!snapshot) this.#unrecordedSteps++;
    return { root: snapshot?.root, git: snapshot?.gitHead };
  }

  async #waitForCapture(signal: AbortSignal): Promise<Snapshot | undefined> {
    const skip = new AbortController();
    const stop = (): void => skip.abort();
    this.#waits.add(stop);
    this.waitChanged.emit();
    try {
      return await untilAborted(this.#context.capture(skip.signal), signal);
    } catch (error) {
      signal.throwIfAborted();
      if (skip.signal.aborted) return undefined;
      const cause = describeError(error);
      throw new UserError(
        t(`The command was not run, because its checkpoint failed: ${cause}`, `检查点创建失败，命令未运行：${cause}`),
        t(
          "Fix the cause, or use /skip-checkpoint to run without one.",
          "请排除原因，或用 /skip-checkpoint 跳过检查点。",
        ),
      );
    } finally {
      this.#waits.delete(stop);
      this.waitChanged.emit();
    }
  }

  #begin(draft: StepDraft): FileRecord<"step"> {
    const { session, ledger } = this.#context;
    const record = { type: "step", id: ledger.newId(), at: Date.now(), node: session.head, ...draft } as const;
    session.append(record);
    return record;
  }

  async #end(step: OpenStep, snapshot?: Snapshot): Promise<void> {
    const { record, offset } = step;
    const end = { type: "stepEnd", of: record.id, doubt: offset === undefined ? "crash" : undefined } as const;
    try {
      const seen = record.entries ? await this.#writtenPaths(record) : await this.#ownChanges(step, snapshot);
      if (!seen) return this.#log({ ...end, at: Date.now() });
      const own = offset === undefined ? seen.changes.filter(this.#savedDuring(record)) : seen.changes;
      const changes = await packChanges(this.#context.store, own);
      const doubt = end.doubt ?? (seen.overlap ? "overlap" : undefined);
      this.#log({ ...end, at: Date.now(), root: offset === undefined ? undefined : seen.root, changes, doubt });
      this.#context.announce(record.id, changes, { timed: !record.entries });
    } catch (error) {
      if (!this.#context.ledger.endOf(record.id)) this.#log({ ...end, at: Date.now() });
      throw error;
    }
  }

  async #writtenPaths({ entries = [] }: FileRecord<"step">): Promise<Seen> {
    const now = await this.#context.tracker.capturePaths(entries.map(([path]) => path));
    const changes = entries.map(([path, before]) => ({ path, before, after: now.get(path) ?? before }));
    return { changes: changes.filter(differs) };
  }

  async #ownChanges({ record, offset }: OpenStep, snapshot: Snapshot | undefined): Promise<Seen | undefined> {
    const { store, session, activity } = this.#context;
    const root = record.root && (snapshot ?? (await this.#context.capture()))?.root;
    if (!record.root || !root) return undefined;
    if (root === record.root) return { changes: [], root };
    const seen = await store.diff(record.root, root);
    await Promise.all(unannounced);
    const notices = activity.since(offset === undefined ? record.at : 0, offset);
    const others = await Promise.all(notices.map(({ changes }) => unpackChanges(store, changes)));
    const overlap = notices.some((notice) => notice.timed && notice.session !== session.id);
    return { changes: withoutOthers(seen, others.flat()), root, overlap };
  }

  #savedDuring(record: FileRecord<"step">): (change: FileChange) => boolean {
    return ({ path, after }) => {
      if (after.kind === "folder" || record.background) return true;
      const stats = unlessMissing(() => lstatSync(nativePath(resolve(this.#context.session.workspace, path))));
      return !stats || stats.mtimeMs < record.at + LONGEST_STEP_MS;
    };
  }

  #log(record: FileRecord): void {
    if (!this.#closed) this.#context.session.append(record);
  }

  /** Holds work in a set until it ends. Nobody is there to catch its failure, so that is reported. */
  #keep(set: Set<Promise<void>>, work: Promise<void>): Promise<void> {
    const kept = work
      .catch((error: unknown) => {
        const cause = describeError(error);
        if (!this.#closed) this.problem.emit(t(`A checkpoint failed: ${cause}`, `检查点创建失败：${cause}`));
      })
      .finally(() => set.delete(kept));
    set.add(kept);
    return kept;
  }
}
