import type { Command } from "commander";
import type { Runner } from "../core/agent/runner.ts";
import type { Runtime, RuntimeOptions } from "../core/runtime/runtime.ts";
import type { Terminal } from "../ui/terminal/terminal.ts";

/** What a run of the command line has of the outside, and of the parts that main.ts wires in. */
export interface Launch {
  /** A real path. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Timeloom's data folder. */
  home: string;
  stdout(data: string | Uint8Array): void;
  stderr(text: string): void;
  /** Aborted when the process is asked to end. */
  signal: AbortSignal;
  /** The terminal for the full-screen UI. Throws if there is none. */
  terminal(): Promise<Terminal>;
  /** Is told of the runtime that the screen will show. */
  onScreen?(runtime: Runtime): void;
  plugins(): Promise<Pick<RuntimeOptions, "bundled" | "api">>;
}

/** What a subcommand works with. */
export interface Cli extends Launch {
  /** The exit status. Errors that are thrown set it to 1, or 2 for a UsageError. */
  status: number;
  /** Prints a line. Control characters in it cannot reach a terminal. */
  print(text: string): void;
  printJson(value: unknown): void;
  /** Prints a line on standard error. */
  warn(text: string): void;
  /** Opens this folder's project, without a screen by default, and closes it after `work`. */
  withRuntime<T>(work: (runtime: Runtime) => Promise<T> | T, options?: Partial<RuntimeOptions>): Promise<T>;
  /** Opens the session that `--session` names, or else the newest here. */
  withSession<T>(
    options: { session?: string; readOnly?: boolean },
    work: (runner: Runner) => Promise<T> | T,
  ): Promise<T>;
  /** The whole command line, with every subcommand defined. */
  program(): Promise<Command>;
}

/** The default export of each file in `commands/`. `command` already has the file's name. */
export type DefineCommand = (command: Command, cli: Cli) => void;
