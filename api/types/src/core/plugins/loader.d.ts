import type { SettingsStore } from "../config/store.ts";
import { Signal } from "../signal.ts";
import type { App } from "./app.ts";
import { type PluginOrigin, type PluginSource } from "./discover.ts";
import type { Plugin } from "./plugin.ts";
export interface PluginStatus {
  name: string;
  origin: PluginOrigin;
  /** Undefined for a bundled plugin. */
  path?: string;
  /** `replaced` means by a later plugin of the same name. */
  state: "loaded" | "failed" | "disabled" | "untrusted" | "replaced";
  error?: string;
}
export interface LoaderOptions {
  bundled: readonly Plugin[];
  home: string;
  root: string;
  settings: SettingsStore;
  /** `--plugin-dir`. */
  pluginDirs?: readonly string[];
  /** False with `--no-plugins`. */
  userPlugins?: boolean;
  createApp(pluginName: string): App;
  /** Takes away all that a plugin added. */
  remove(pluginName: string): unknown;
  /** The module "timeloom/plugin". */
  api(): Promise<object>;
  timeLimitMs?: number;
}
/** Every plugin on disk that a launch would consider, weakest first. It runs none of them. */
export declare function pluginSources({
  home,
  root,
  pluginDirs,
}: Pick<LoaderOptions, "home" | "root" | "pluginDirs">): PluginSource[];
/** Sets up the bundled plugins, then the user's. One that fails is named and skipped. */
export declare class PluginLoader {
  #private;
  readonly problem: Signal<string>;
  readonly reloaded: Signal<void>;
  constructor(options: LoaderOptions);
  list(): PluginStatus[];
  load(): Promise<void>;
  /** Reads the settings and every plugin again. Sessions are not touched. */
  reload(): Promise<void>;
}
