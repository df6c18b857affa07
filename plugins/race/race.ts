import { type DiffStat, describeError, type ExecResult, type FileChange, type Scope, t } from "timeloom/plugin";
import type { RaceRequest } from "./arguments.ts";

/** How much of a check's output is kept, half from each end. */
const CHECK_OUTPUT = 20_000;

export interface RaceOptions {
  check?: string;
  checkMinutes: number;
}

export interface Attempt {
  branch: Scope;
  phase: "working" | "checking" | "finished" | "failed" | "stopped";
  /** The agent's last words, or why it failed. */
  text: string;
  /** What the agent changed. */
  changes: FileChange[];
  stat: DiffStat | undefined;
  check: ExecResult | undefined;
  /** The tools that it was refused. */
  refused: string[];
  /** Of the agent's turn, without the check. */
  durationMs: number | undefined;
  stop: AbortController;
}

export function passed({ check }: Attempt): boolean {
  return check?.exitCode === 0;
}

export function isOver({ phase }: Attempt): boolean {
  return phase !== "working" && phase !== "checking";
}

function size({ stat }: Attempt): number {
  return (stat?.added ?? 0) + (stat?.removed ?? 0);
}

/** Several attempts at one prompt, each a branch with a folder of its own. */
export class Race {
  readonly origin: Scope;
  readonly prompt: string;
  readonly check: string | undefined;
  readonly attempts: Attempt[] = [];
  readonly #options: RaceOptions;

  constructor(origin: Scope, { prompt, check }: RaceRequest, options: RaceOptions) {
    this.origin = origin;
    this.prompt = prompt;
    this.check = check ?? options.check;
    this.#options = options;
  }

  get over(): boolean {
    return this.attempts.every(isOver);
  }

  /** Of those that changed something and passed the check: the smallest change, then the cheapest, then the quickest. */
  get winner(): Attempt | undefined {
    if (!this.over) return undefined;
    return this.attempts
      .filter((one) => one.phase === "finished" && one.changes.length > 0 && (!this.check || passed(one)))
      .sort(
        (a, b) =>
          size(a) - size(b) ||
          a.branch.session.cost - b.branch.session.cost ||
          (a.durationMs ?? 0) - (b.durationMs ?? 0),
      )[0];
  }

  async enter(model: string | undefined): Promise<void> {
    const number = this.attempts.length + 1;
    const { origin } = this;
    const branch = await origin.fork({ name: `race-${number}${model ? `-${model}` : ""}`, ownFolder: true });
    if (model) branch.model = model;
    // Nothing that it edits in its own folder reaches the project before a merge.
    branch.permissions.mode = origin.permissions.mode === "default" ? "acceptEdits" : origin.permissions.mode;
    this.attempts.push({
      branch,
      phase: "working",
      text: "",
      changes: [],
      stat: undefined,
      check: undefined,
      refused: [],
      durationMs: undefined,
      stop: new AbortController(),
    });
  }

  /** Never rejects: one attempt's failure is its result. */
  async run(): Promise<void> {
    await Promise.all(
      this.attempts.map(async (attempt) => {
        try {
          attempt.phase = await this.#attempt(attempt);
        } catch (error) {
          // Closing an attempt's pane closes its session.
          const closed = !this.origin.sessions.opened.includes(attempt.branch);
          attempt.phase = closed || attempt.stop.signal.aborted ? "stopped" : "failed";
          attempt.text = describeError(error);
        }
        this.origin.ui?.refresh();
      }),
    );
  }

  async #attempt(attempt: Attempt): Promise<Attempt["phase"]> {
    const { branch, stop } = attempt;
    const { timeline } = branch;
    const turn = await branch.prompt(this.prompt, { signal: stop.signal });
    attempt.durationMs = turn.durationMs;
    attempt.text = turn.error ?? turn.text;
    attempt.refused = [...new Set(turn.denials.map(({ tool }) => tool))];
    attempt.changes = await timeline.changesSinceFork(this.origin.timeline);
    const files = await timeline.measure(attempt.changes, Infinity);
    const sum = (side: "added" | "removed"): number => files.reduce((total, file) => total + file[side], 0);
    attempt.stat = { files: files.length, added: sum("added"), removed: sum("removed") };
    if (turn.ended !== "done") return turn.ended === "interrupted" ? "stopped" : "failed";
    const { check } = this;
    if (!check) return "finished";

    attempt.phase = "checking";
    this.origin.ui?.refresh();
    await timeline.folder?.prepared;
    const timeoutMs = this.#options.checkMinutes * 60_000;
    const unchecked = await timeline.bookmark(t("before the check", "检查之前"), stop.signal);
    const { signal } = stop;
    const step = { toolUseId: unchecked.id, tool: "Check", title: check, paths: undefined, signal };
    attempt.check = await timeline.step(step, () => branch.exec(check, { signal, timeoutMs, maxOutput: CHECK_OUTPUT }));
    // What the check wrote, such as a report, is no part of the attempt and must not be merged with it.
    const cleaning = await timeline.planRewind(unchecked, { restore: "code" });
    if (cleaning.files.length > 0) await timeline.apply(cleaning);
    if (attempt.check.ended === "aborted") return "stopped";
    if (branch.ui) {
      const outcome = passed(attempt) ? t("passed", "通过") : t("failed", "未通过");
      branch.notify(`${check}: ${outcome}`, passed(attempt) ? "success" : "warning");
    }
    return "finished";
  }
}
