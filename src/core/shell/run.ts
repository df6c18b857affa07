import { startWatchdog } from "../watchdog.ts";
import { BoundedText } from "./bounded-text.ts";
import { childEnvironment, type EnvironmentSettings } from "./environment.ts";
import { checkCommand, type Setting, WaitingBash } from "./launch.ts";
import { ProcessGroup } from "./process-group.ts";
import type { ExecOptions, ExecResult, ShellSpawn } from "./types.ts";

const DEFAULT_MAX_OUTPUT = 1_000_000;
/** A timer set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** By then the request in hand has been sent, and the model is at work on it. */
const STAND_BY_AFTER_MS = 100;
/** Nobody is there to answer an editor or a password prompt. */
const UNATTENDED = { GIT_EDITOR: "true", GIT_TERMINAL_PROMPT: "0" };

export interface ShellOptions {
  /** Where commands start. */
  workspace(): string;
  /** The environment of the launch. */
  env: NodeJS.ProcessEnv;
  settings: { readonly current: EnvironmentSettings };
  /** Runs the `shellSpawn` hook. If it throws, nothing is started. */
  prepare?(spawn: ShellSpawn): Promise<ShellSpawn> | ShellSpawn;
}

/** Runs one session's commands, and ends whatever they left running when it is closed. */
export class Shell {
  readonly #options: ShellOptions;
  readonly #groups = new Set<ProcessGroup>();
  #spare: WaitingBash | undefined;
  #standingBy: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(options: ShellOptions) {
    this.#options = options;
  }

  /** Starts a bash for the next command, in a moment. */
  standBy(): void {
    if (this.#spare || this.#closed) return;
    const start = (): void => {
      this.#standingBy = undefined;
      startWatchdog();
      this.#spare = new WaitingBash({ ...this.#place({}), takesInput: false, separatesErrors: false });
    };
    this.#standingBy ??= setTimeout(start, STAND_BY_AFTER_MS).unref();
  }

  /** Rejects only if the command cannot start. After a timeout or an abort, its whole group is gone when this settles. */
  async run(command: string, options: ExecOptions = {}): Promise<ExecResult> {
    const asked: ShellSpawn = { command, ...this.#place(options) };
    const spawn = (await this.#options.prepare?.(asked)) ?? asked;
    checkCommand(spawn.command);
    const output = new BoundedText(options.maxOutput ?? DEFAULT_MAX_OUTPUT);
    const errors = new BoundedText(options.maxOutput ?? DEFAULT_MAX_OUTPUT);
    const result = (ended: ExecResult["ended"], exitCode?: number): ExecResult => {
      return { ended, exitCode, output: output.toString(), errors: errors.toString(), omitted: output.omitted };
    };
    if (options.signal?.aborted) return result("aborted");

    const collect = (into: BoundedText) => (text: string) => {
      into.add(text);
      options.onOutput?.(text);
    };
    const setting = { ...spawn, takesInput: options.input !== undefined, separatesErrors: !!options.separateErrors };
    const child = await this.#bashFor(setting).run(spawn.command, {
      input: options.input,
      onOutput: collect(output),
      onErrors: options.separateErrors ? collect(errors) : undefined,
    });
    const group = new ProcessGroup(child.pid, child.closed);
    this.#groups.add(group);
    void child.closed.then(() => this.#forgetFinished());

    const outcome = await outcomeOf(child.status, options);
    if (typeof outcome === "number") return result("exited", outcome);
    await group.end();
    return result(outcome);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#standingBy);
    this.#spare?.dismiss();
    this.#spare = undefined;
    await Promise.all([...this.#groups].map((group) => group.end()));
    this.#groups.clear();
  }

  #place(options: ExecOptions): Omit<ShellSpawn, "command"> {
    const { workspace, env, settings } = this.#options;
    const cwd = options.cwd ?? workspace();
    return { cwd, env: childEnvironment(env, settings.current, { PWD: cwd, ...UNATTENDED, ...options.env }) };
  }

  #bashFor(setting: Setting): WaitingBash {
    const spare = setting.takesInput ? undefined : this.#spare;
    if (!spare) return new WaitingBash(setting);
    this.#spare = undefined;
    this.standBy();
    if (spare.fits(setting)) return spare;
    spare.dismiss();
    return new WaitingBash(setting);
  }

  #forgetFinished(): void {
    for (const group of this.#groups) if (!group.alive) this.#groups.delete(group);
  }
}

/** The exit status, or why there will be none. */
function outcomeOf(
  status: Promise<number | undefined>,
  { signal, timeoutMs }: ExecOptions,
): Promise<number | "timeout" | "aborted" | "killed"> {
  return new Promise((resolve) => {
    const settle: typeof resolve = (outcome) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      resolve(outcome);
    };
    const abort = (): void => settle("aborted");
    const timer =
      timeoutMs === undefined ? undefined : setTimeout(() => settle("timeout"), Math.min(timeoutMs, LONGEST_TIMER_MS));
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    void status.then((code) => settle(code ?? "killed"));
  });
}
