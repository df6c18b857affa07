import type { Subscribable } from "../../core/signal.ts";

export interface Size {
  columns: number;
  rows: number;
}

/** All that the UI knows of the outside: the process's own terminal, one behind a socket, or one in a test. */
export interface Terminal {
  readonly size: Size;
  /** The environment of the terminal that is attached now, for its colour depth and clipboard. */
  readonly env: NodeJS.ProcessEnv;
  readonly input: Subscribable<Uint8Array>;
  readonly resized: Subscribable;
  /** The terminal is blank and in its normal modes again, after an attach, `fg` or a program: set modes and repaint. */
  readonly reattached: Subscribable;
  write(text: string): void;
  /** Stops the foreground job as Ctrl+Z does in a shell. */
  suspend(): void;
  /** Hands the terminal to a shell command until it ends, and gives its exit status. */
  runInTerminal(command: string, folder: string, env: NodeJS.ProcessEnv): Promise<number>;
  /** Lets go of the terminal while the agents go on. Absent where nothing would outlive it. */
  detach?(): void;
  /** Gives the terminal back as it was found. Calling it again does nothing. */
  close(): void;
}
