import type { ShellSpawn } from "./types.ts";
export interface Launched {
  /** The leader of the new process group. */
  pid: number;
  /** The exit status, once all of the command's output has been delivered. Undefined if its shell was killed. */
  status: Promise<number | undefined>;
  /** Settles when the leader is gone and nothing holds its output open. */
  closed: Promise<void>;
}
export interface Streams {
  input: string | undefined;
  onOutput(text: string): void;
  /** Without it, standard error is part of the output. */
  onErrors: ((text: string) => void) | undefined;
}
/** Starts a command in bash, in a session and process group of its own. */
export declare function launch({ command, cwd, env }: ShellSpawn, streams: Streams): Promise<Launched>;
