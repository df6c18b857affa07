import type { Tool } from "../agent/tool.ts";
import { type SettingsFlags, type SettingsStore } from "../config/store.ts";
import { HookBus } from "../hooks/bus.ts";
import type { Hooks } from "../hooks/catalogue.ts";
import type { Provider } from "../model/provider.ts";
import type { Command } from "../plugins/command.ts";
import { PluginLoader } from "../plugins/loader.ts";
import type { Plugin } from "../plugins/plugin.ts";
import type { Tone } from "../plugins/ui-api.ts";
import { type Project } from "../session/project.ts";
import { PatientSignal } from "../signal.ts";
import { ObjectStore } from "../snapshot/store.ts";
import { SessionRegistry } from "./sessions.ts";
export interface RuntimeOptions {
  /** Timeloom's data folder. */
  home: string;
  /** The real path of the folder to work in. */
  folder: string;
  env: NodeJS.ProcessEnv;
  /** There is a screen, so the user can be asked. */
  interactive: boolean;
  bundled: readonly Plugin[];
  /** The module "timeloom/plugin", for users' plugins. */
  api(): Promise<object>;
  flags?: SettingsFlags;
  pluginDirs?: readonly string[];
  /** False loads the bundled plugins only. */
  userPlugins?: boolean;
  appendSystemPrompt?: string;
  /** The most requests that a typed prompt may make. */
  maxTurns?: number;
}
export interface Notice {
  message: string;
  tone: Tone | undefined;
}
/** One project at work: its settings, plugins, object store and open sessions. */
export declare class Runtime {
  #private;
  readonly options: RuntimeOptions;
  readonly home: string;
  readonly interactive: boolean;
  readonly project: Project;
  readonly settings: SettingsStore;
  readonly store: ObjectStore;
  readonly bus: HookBus;
  readonly hooks: Hooks;
  readonly sessions: SessionRegistry;
  readonly plugins: PluginLoader;
  /** Things to tell the user that belong to no pane. The first subscriber also gets those that came before it. */
  readonly notices: PatientSignal<Notice>;
  /** The runtime of the launch, if this one was opened for a session of another project. */
  readonly launch: Runtime | undefined;
  private constructor();
  static open(options: RuntimeOptions, project?: Project, launch?: Runtime): Promise<Runtime>;
  /** The runtime for a session of another project, with that project's own settings and trust. */
  openOther(project: Project): Promise<Runtime>;
  get provider(): Provider;
  get defaultModel(): string;
  get tools(): ReadonlyMap<string, Tool>;
  /** The screen adds its own commands to the launch's runtime, and they serve every pane. */
  get commands(): readonly Command[];
  /** The API keys, which are kept out of what is logged. */
  get secrets(): readonly string[];
  /** What flags have made part of Timeloom's own configuration. */
  get protectedPaths(): string[];
  notify(message: string, tone?: Tone): void;
  close(): Promise<void>;
}
