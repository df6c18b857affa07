import { resolve } from "node:path";
import { withinTime } from "../abort.ts";
import type { Tool } from "../agent/tool.ts";
import { untrustedNotice } from "../config/ask-trust.ts";
import { openSettings, type SettingsFlags, type SettingsStore } from "../config/store.ts";
import { describeError } from "../errors.ts";
import { HookBus } from "../hooks/bus.ts";
import type { Hooks } from "../hooks/catalogue.ts";
import { chooseLanguage, t } from "../i18n.ts";
import { createProvider } from "../model/anthropic.ts";
import { defaultModel } from "../model/endpoint.ts";
import type { Provider } from "../model/provider.ts";
import { skippedRuleNotices } from "../permissions/skipped-rules.ts";
import type { Command } from "../plugins/command.ts";
import { PluginLoader, pluginSources } from "../plugins/loader.ts";
import type { Plugin } from "../plugins/plugin.ts";
import type { Tone } from "../plugins/ui-api.ts";
import { noteRules, ownRules } from "../retention/own-rules.ts";
import { openProject, type Project } from "../session/project.ts";
import { apiKeys } from "../shell/environment.ts";
import { PatientSignal } from "../signal.ts";
import { ObjectStore, storeDir } from "../snapshot/store.ts";
import { createPluginApp, type PluginApp } from "./plugin-app.ts";
import { SessionRegistry } from "./sessions.ts";

const DISPOSE_LIMIT_MS = 3000;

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
  /** A user's plugin is holding up the load. */
  onSlowPlugin?(name: string): void;
  /** Puts off the start of the store's thread, which would take time from the first screen. */
  storeAfterMs?: number;
  appendSystemPrompt?: string;
  /** The most requests that a typed prompt may make. */
  maxTurns?: number;
}

export interface Notice {
  message: string;
  tone: Tone | undefined;
}

/** One project at work: its settings, plugins, object store and open sessions. */
export class Runtime {
  readonly options: RuntimeOptions;
  readonly home: string;
  readonly interactive: boolean;
  readonly project: Project;
  readonly settings: SettingsStore;
  readonly store: ObjectStore;
  readonly bus = new HookBus();
  readonly hooks: Hooks = this.bus.hooks;
  readonly sessions: SessionRegistry;
  readonly plugins: PluginLoader;
  /** Things to tell the user that belong to no pane. The first subscriber also gets those that came before it. */
  readonly notices = new PatientSignal<Notice>();
  /** The runtime of the launch, if this one was opened for a session of another project. */
  readonly launch: Runtime | undefined;
  readonly #apps = new Map<string, PluginApp>();
  readonly #anthropic: Provider;
  #tools: { items: readonly Tool[]; byName: Map<string, Tool> } | undefined;
  #secrets: string[] | undefined;

  private constructor(options: RuntimeOptions, project: Project, launch: Runtime | undefined) {
    const { home, env, flags, bundled, api, pluginDirs, userPlugins, onSlowPlugin } = options;
    this.options = options;
    this.home = home;
    this.interactive = options.interactive;
    this.project = project;
    this.launch = launch;
    const settings = openSettings({ home, project, env, flags });
    this.settings = settings;
    this.store = new ObjectStore(storeDir(project.dataDir), {
      home,
      startAfterMs: options.storeAfterMs,
    });
    this.sessions = new SessionRegistry(this);
    this.#anthropic = createProvider({ home, settings });
    const createApp = (name: string): PluginApp["app"] => {
      const made = createPluginApp(this, name);
      this.#apps.set(name, made);
      return made.app;
    };
    const remove = (name: string): Promise<void> => this.#unload(name);
    const { root } = project;
    this.plugins = new PluginLoader({
      bundled,
      home,
      root,
      settings,
      pluginDirs,
      userPlugins,
      onSlowPlugin,
      api,
      createApp,
      remove,
    });

    let told: string[] = [];
    const applySettings = (): void => {
      if (!launch) chooseLanguage(settings.current.language, env);
      this.#secrets = undefined;
      const skipped = skippedRuleNotices(settings);
      for (const notice of skipped) if (!told.includes(notice)) this.notify(notice, "warning");
      told = skipped;
    };
    applySettings();
    settings.changed.subscribe(applySettings);
    for (const { problem } of [settings, this.plugins]) problem.subscribe((message) => this.notify(message, "error"));
    this.bus.failed.subscribe(({ plugin, hook, message }) =>
      this.notify(
        t(`Plugin ${plugin} failed in ${hook}: ${message}`, `插件 ${plugin} 在 ${hook} 中出错：${message}`),
        "error",
      ),
    );
  }

  static async open(
    options: RuntimeOptions,
    project = openProject(options.home, options.folder),
    launch?: Runtime,
  ): Promise<Runtime> {
    const runtime = new Runtime(options, project, launch);
    await runtime.plugins.load();
    runtime.#noteRetention();
    for (const signal of [runtime.settings.changed, runtime.plugins.reloaded]) {
      signal.subscribe(() => runtime.#noteRetention());
    }
    return runtime;
  }

  /** The runtime for a session of another project, with that project's own settings and trust. */
  async openOther(project: Project): Promise<Runtime> {
    const other = await Runtime.open({ ...this.options, folder: project.root }, project, this);
    other.notices.subscribe(({ message, tone }) => this.notify(message, tone));
    const untrusted = untrustedNotice(other.settings);
    if (untrusted && !this.interactive) this.notify(`${project.root}: ${untrusted}`, "warning");
    return other;
  }

  get provider(): Provider {
    return this.hooks.providers.items.at(-1) ?? this.#anthropic;
  }

  get defaultModel(): string {
    return this.options.flags?.overrides?.model ?? defaultModel(this.settings);
  }

  get tools(): ReadonlyMap<string, Tool> {
    const { items } = this.hooks.tools;
    if (this.#tools?.items !== items) this.#tools = { items, byName: new Map(items.map((tool) => [tool.name, tool])) };
    return this.#tools.byName;
  }

  /** The screen adds its own commands to the launch's runtime, and they serve every pane. */
  get commands(): readonly Command[] {
    return this.launch ? [...this.launch.commands, ...this.hooks.commands.items] : this.hooks.commands.items;
  }

  /** Text that may be logged, sent and shown: well-formed, and without API keys. */
  clean(text: string): string {
    this.#secrets ??= apiKeys(this.options.env, this.settings.current);
    const keys = [...this.#secrets, ...(this.provider.secrets?.() ?? [])];
    return keys.reduce((rest, key) => rest.replaceAll(key, "[API key]"), text.toWellFormed());
  }

  /** What flags have made part of Timeloom's own configuration. */
  get protectedPaths(): string[] {
    const { flags, pluginDirs = [], folder } = this.options;
    return [flags?.settings ?? [], flags?.mcpConfig ?? [], pluginDirs].flat().map((path) => resolve(folder, path));
  }

  notify(message: string, tone?: Tone): void {
    this.notices.emit({ message: this.clean(message), tone });
  }

  async close(): Promise<void> {
    try {
      await this.sessions.close();
    } finally {
      await Promise.all([this.store.close(), ...[...this.#apps.keys()].map((name) => this.#unload(name))]);
    }
  }

  #noteRetention(): void {
    try {
      const { home, project, settings } = this;
      const plugins = pluginSources({ home, root: project.root, pluginDirs: this.options.pluginDirs });
      noteRules(project, ownRules(settings, plugins));
    } catch (error) {
      const cause = describeError(error);
      this.notify(t(`This project's retention was not noted: ${cause}`, `未能记录本项目的保留设置：${cause}`), "error");
    }
  }

  async #unload(plugin: string): Promise<void> {
    const disposing = this.#apps.get(plugin)?.dispose() ?? Promise.resolve([]);
    this.#apps.delete(plugin);
    const late = (): Error => new Error(t("it took too long", "耗时过长"));
    for (const error of await withinTime(disposing, DISPOSE_LIMIT_MS, late).catch((error: unknown) => [error])) {
      const cause = describeError(error);
      this.notify(t(`Plugin ${plugin} failed to unload: ${cause}`, `插件 ${plugin} 卸载失败：${cause}`), "error");
    }
  }
}
