import { type EnvironmentSettings } from "./environment.ts";
import type { ExecOptions, ExecResult, ShellSpawn } from "./types.ts";
export interface ShellOptions {
  /** Where commands start. */
  workspace(): string;
  /** The environment of the launch. */
  env: NodeJS.ProcessEnv;
  settings: {
    readonly current: EnvironmentSettings;
  };
  /** Runs the `shellSpawn` hook. If it throws, nothing is started. */
  prepare?(spawn: ShellSpawn): Promise<ShellSpawn> | ShellSpawn;
}
/** Runs one session's commands, and ends whatever they left running when it is closed. */
export declare class Shell {
  #private;
  constructor(options: ShellOptions);
  /** Rejects only if the command cannot start. After a timeout or an abort, its whole group is gone when this settles. */
  run(command: string, options?: ExecOptions): Promise<ExecResult>;
  close(): Promise<void>;
}
