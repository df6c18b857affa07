/** A command about to start. The `shellSpawn` hook may change it. */
export interface ShellSpawn {
  command: string;
  cwd: string;
  env: Record<string, string>;
}
export interface ExecOptions {
  /** The session's workspace by default. */
  cwd?: string;
  /** Added to the environment. */
  env?: Record<string, string>;
  /** Standard input; empty by default. */
  input?: string;
  /** No limit by default. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Gets all of the output as it comes. */
  onOutput?(text: string): void;
  /** Keeps standard error out of `output`, and gives it as `errors`. */
  separateErrors?: boolean;
  /** How many characters of each stream the result keeps, half from each end. A million by default. */
  maxOutput?: number;
}
export interface ExecResult {
  /** `killed` means by something other than the time limit or the signal. */
  ended: "exited" | "timeout" | "aborted" | "killed";
  /** Undefined unless it exited. */
  exitCode: number | undefined;
  /** Standard output and standard error, in the order written. */
  output: string;
  /** Standard error with `separateErrors`, otherwise empty. */
  errors: string;
  /** How many characters were left out of the middle of `output`. */
  omitted: number;
}
