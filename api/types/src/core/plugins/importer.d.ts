import type { Plugin } from "./plugin.ts";
/** Runs users' code. This module, and jiti with it, is loaded only if there is some. */
export declare class PluginImporter {
  #private;
  /** `api` is what "timeloom/plugin" gives, so that a plugin always gets the running copy. */
  constructor(home: string, api: object, limitMs: number);
  import(path: string): Promise<Plugin>;
  /** Gives up on `run` after the time limit, whether it waits or spins. */
  limited<T>(run: () => T): Promise<unknown>;
}
