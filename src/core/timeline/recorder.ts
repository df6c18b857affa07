import { setImmediate } from "node:timers/promises";
import { untilAborted } from "../abort.ts";
import { describeError, UserError } from "../errors.ts";
import { oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import type { FileRecord } from "../session/file-records.ts";
import type { NodeId } from "../session/nodes.ts";
import { Signal } from "../signal.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { stampOnDeath } from "../watchdog.ts";
import { attribute, type OpenStep } from "./attribution.ts";
import { packChanges } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import { promptPointOf } from "./points.ts";
import type { StepRequest } from "./types.ts";

/** How long a step is taken to have run if nothing recorded when it stopped, as after a power cut. */
const LONGEST_COMMAND_MS = 10 * 60_000;
const LONGEST_WRITE_MS = 5000;

type StepDraft = Omit<FileRecord<"step">, "type" | "id" | "at" | "node">;

/** Logs checkpoints and steps while the agent works. */
export class Recorder {
  /** Something that should have been recorded was not. */
  readonly problem = new Signal<string>();
  readonly waitChanged = new Signal();
  ranSteps = false;
  readonly #context: TimelineContext;
  /** Captures after steps. The next step waits for them, but the next request does not. */
  readonly #closing = new Set<Promise<void>>();
  /** Captures that may have to wait for the first snapshot. */
  readonly #slow = new Set<Promise<void>>();
  /** Captures that end the commands of a dead process. */
  readonly #mending = new Set<Promise<void>>();
  /** Steps whose end could not be captured or logged, as on a full disk. Each is tried again before the next. */
  readonly #owed: OpenStep[] = [];
  /** Ends the wait of each command that is held up by its checkpoint. */
  readonly #waits = new Set<() => void>();
  readonly #backgroundTitles: string[] = [];
  #backgroundStep: OpenStep | undefined;
  #slicing: Promise<void> = Promise.resolve();
  /** A checkpoint's snapshot is asked for before any step, but after the request has left unless it will be slow. */
  #asking: Promise<void> = Promise.resolve();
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
    this.#asking = this.#context.tracker.status.phase === "ready" ? setImmediate() : Promise.resolve();
    this.#keep(
      this.#slow,
      this.#asking.then(() => this.#snapshot(id)),
    );
    this.sliceBackground();
  }

  async step<T>(request: StepRequest, run: () => Promise<T>): Promise<T> {
    const { toolUseId, tool, title, command = title, paths, signal } = request;
    const { tracker, running, session } = this.#context;
    await this.#asking;
    await untilAborted(this.#stepsLogged(), signal);
    await untilAborted(tracker.unlocked(), signal);
    const offset = this.#context.activity.offset;
    const before = paths ? { entries: [...(await tracker.captureTargets(paths))] } : await this.#beforeCommand(signal);
    signal.throwIfAborted();
    const record = this.#newStep({ toolUseId, tool, title: oneLine(title, 120), ...before });
    // Before the step is logged, so that no crash leaves one without the time at which it stopped.
    const callOff = paths ? undefined : stampOnDeath(running.fileOf(record.id));
    try {
      running.begin({ id: record.id, at: record.at, session: session.id, command: paths ? undefined : command });
      session.append(record);
    } catch (error) {
      running.remove(record.id);
      callOff?.();
      throw error;
    }
    this.ranSteps = true;
    try {
      return await run();
    } finally {
      this.#keep(this.#closing, this.#end({ record, command, offset }).finally(callOff));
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
      const ending = this.#backgroundStep;
      this.#backgroundStep = undefined;
      if (ending) await this.#end(ending, snapshot);
      if (!snapshot || this.#closed || this.#backgroundTitles.length === 0) return;
      const title = oneLine(this.#backgroundTitles.join("; "), 120);
      const background = this.#inTurn ? "background" : "idle";
      const record = this.#newStep({ tool: "Bash", title, root: snapshot.root, background });
      this.#context.session.append(record);
      this.#backgroundStep = { record, command: title, offset };
    };
    this.#slicing = this.#keep(this.#slow, this.#slicing.then(slice));
  }

  /** Ends the steps that a dead process left open, with the files as they are now. */
  mendSteps(): void {
    for (const record of this.#context.ledger.openSteps()) {
      const longest = record.entries ? LONGEST_WRITE_MS : LONGEST_COMMAND_MS;
      const { command = record.title, stoppedAt = record.at + longest } = this.#context.running.left(record.id);
      const ended = this.#end({ record, command, offset: undefined, stoppedAt });
      this.#keep(record.entries ? this.#closing : this.#mending, ended);
    }
  }

  /** Resolves once every step that has run is logged. */
  async flush(): Promise<void> {
    await Promise.all([this.#stepsLogged(), ...this.#mending, this.#slicing]);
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

  /** Waits for the checkpoints' snapshots only until `givenUp`. The next launch carries on with a first snapshot. */
  async close(givenUp: Promise<unknown>): Promise<void> {
    this.#backgroundTitles.length = 0;
    this.sliceBackground();
    await Promise.all([this.#stepsLogged(), this.#slicing]);
    await Promise.race([this.snapshotsLogged(), givenUp]);
    this.#closed = true;
  }

  async #stepsLogged(): Promise<void> {
    for (const step of this.#owed.splice(0)) this.#keep(this.#closing, this.#end(step));
    await Promise.all(this.#closing);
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

  #newStep(draft: StepDraft): FileRecord<"step"> {
    const { session, ledger } = this.#context;
    return { type: "step", id: ledger.newId(), at: Date.now(), node: session.head, ...draft };
  }

  async #end(step: OpenStep, snapshot?: Snapshot): Promise<void> {
    const { store, running, ledger } = this.#context;
    const { record, stoppedAt = Date.now() } = step;
    try {
      const own = await attribute(this.#context, step, snapshot);
      const changes = own && (await packChanges(store, own.changes));
      const unsure = own?.unsure.length ? await packChanges(store, own.unsure) : undefined;
      const doubt = step.stoppedAt !== undefined ? "crash" : own?.doubt;
      if (this.#closed) return;
      this.#log({ type: "stepEnd", of: record.id, at: Date.now(), root: own?.root, changes, unsure, doubt });
      if (changes) this.#context.announce(record.id, changes, doubt === "movedIn" ? undefined : unsure);
    } catch (error) {
      if (!ledger.endOf(record.id)) this.#owed.push({ ...step, stoppedAt });
      if (step.stoppedAt === undefined) running.stop(record.id);
      throw error;
    } finally {
      if (ledger.endOf(record.id)) running.remove(record.id);
    }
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
