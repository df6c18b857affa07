import { BoundedText } from "./bounded-text.ts";
import { childEnvironment, type EnvironmentSettings } from "./environment.ts";
import { launch } from "./launch.ts";
import { ProcessGroup } from "./process-group.ts";
import type { ExecOptions, ExecResult, ShellSpawn } from "./types.ts";

const DEFAULT_MAX_OUTPUT = 1_000_000;
/** A timer set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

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

  constructor(options: ShellOptions) {
    this.#options = options;
  }

  /** Rejects only if the command cannot start. After a timeout or an abort, its whole group is gone when this settles. */
  async run(command: string, options: ExecOptions = {}): Promise<ExecResult> {
    const spawn = await this.#prepare(command, options);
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
    const child = await launch(spawn, {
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
    await Promise.all([...this.#groups].map((group) => group.end()));
    this.#groups.clear();
  }

  async #prepare(command: string, options: ExecOptions): Promise<ShellSpawn> {
    const { workspace, env: base, settings, prepare } = this.#options;
    const cwd = options.cwd ?? workspace();
    const spawn = { command, cwd, env: childEnvironment(base, settings.current, { PWD: cwd, ...options.env }) };
    return prepare ? prepare(spawn) : spawn;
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
