import { join, resolve } from "node:path";
import { PROJECT_PLUGINS, tooManyPlugins } from "../config/grants.ts";
import type { SettingsStore } from "../config/store.ts";
import { describeError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { Signal } from "../signal.ts";
import type { App } from "./app.ts";
import { type PluginOrigin, type PluginSource, pluginsAt, pluginsIn, userPluginFolder } from "./discover.ts";
import type { PluginImporter } from "./importer.ts";
import { checkedOptions, defaultOptions } from "./options.ts";
import type { Plugin } from "./plugin.ts";

/** For a user's plugin to be read, and again for its `setup`. */
const TIME_LIMIT_MS = 5000;
const SLOW_MS = 1500;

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
  /** A user's plugin is holding up the load. */
  onSlowPlugin?(name: string): void;
  createApp(pluginName: string): App;
  /** Takes away all that a plugin added. */
  remove(pluginName: string): unknown;
  /** The module "timeloom/plugin". */
  api(): Promise<object>;
}

interface Candidate {
  status: PluginStatus;
  plugin?: Plugin;
  /** Settings may name a plugin by its file, too. */
  fileName?: string;
}

/** Every plugin on disk that a launch would consider, weakest first. It runs none of them. */
export function pluginSources({
  home,
  root,
  pluginDirs = [],
}: Pick<LoaderOptions, "home" | "root" | "pluginDirs">): PluginSource[] {
  const user = userPluginFolder(home);
  const project = join(root, PROJECT_PLUGINS);
  return [
    ...pluginsIn(user, "user"),
    ...(project === user ? [] : pluginsIn(project, "project")),
    ...pluginDirs.flatMap((path) => pluginsAt(resolve(root, path))),
  ];
}

/** Why a plugin is not to be run, if it is not. */
function heldBack(
  { name, origin }: Pick<PluginSource, "name" | "origin">,
  settings: SettingsStore,
): "untrusted" | "disabled" | undefined {
  if (origin === "project" && !settings.trust.plugins) return "untrusted";
  return settings.current.plugins[name]?.enabled === false ? "disabled" : undefined;
}

/** Sets up the bundled plugins, then the user's. One that fails is named and skipped. */
export class PluginLoader {
  readonly problem = new Signal<string>();
  readonly reloaded = new Signal();
  readonly #options: LoaderOptions;
  #candidates: Candidate[] = [];
  #reloading: Promise<unknown> = Promise.resolve();

  constructor(options: LoaderOptions) {
    this.#options = options;
  }

  list(): PluginStatus[] {
    return this.#candidates.map(({ status }) => status);
  }

  /** The plugins that the user has not disabled, but that are not running: broken, untrusted or left out by a flag. */
  missing(): string[] {
    const { settings, userPlugins = true } = this.#options;
    const idle = this.list().filter(({ state }) => state === "failed" || state === "untrusted");
    const names = [...idle, ...(userPlugins ? [] : pluginSources(this.#options))].map(({ name }) => name);
    return names.filter((name) => settings.current.plugins[name]?.enabled !== false);
  }

  /** A turn waits for this, because midway through a reload there are no tools and no plugin's checks. */
  get settled(): Promise<unknown> {
    return this.#reloading;
  }

  async load(): Promise<void> {
    const { bundled, settings, userPlugins = true } = this.#options;
    const builtIn = bundled.map((plugin): Candidate => {
      const source = { name: plugin.name, origin: "bundled" } as const;
      return { plugin, status: { ...source, state: heldBack(source, settings) ?? "loaded" } };
    });
    const added = (userPlugins ? pluginSources(this.#options) : []).map(
      (source): Candidate => ({
        fileName: source.name,
        status: { ...source, state: heldBack(source, settings) ?? "loaded" },
      }),
    );
    const unchecked = added.find(({ status }) => status.state === "untrusted");
    if (unchecked && !settings.trust.pending.some(({ file }) => file === PROJECT_PLUGINS)) {
      this.#fail(unchecked.status, tooManyPlugins());
    }
    // Importing is the slow part, so the former plugins stay until it is over.
    const importer = added.some(isLive) ? await this.#importAll(added) : undefined;
    await Promise.all(this.#candidates.filter(isLive).map(({ status }) => this.#options.remove(status.name)));
    this.#candidates = [...builtIn, ...added];
    await Promise.all(builtIn.map((candidate) => this.#setUp(candidate)));
    await Promise.all(added.map((candidate) => this.#setUp(candidate, importer)));
    importer?.restrictCache();
  }

  /** Reads the settings and every plugin again. Sessions are not touched. */
  reload(): Promise<void> {
    const reloading = this.#reloading.then(async () => {
      this.#options.settings.reload();
      await this.load();
      this.reloaded.emit();
    });
    this.#reloading = Promise.allSettled([reloading]);
    return reloading;
  }

  async #importAll(candidates: readonly Candidate[]): Promise<PluginImporter> {
    const { PluginImporter } = await import("./importer.ts");
    const importer = new PluginImporter(this.#options.home, await this.#options.api(), TIME_LIMIT_MS);
    await Promise.all(candidates.map((candidate) => this.#import(candidate, importer)));
    const newest = new Map(candidates.filter(isLive).map(({ status }) => [status.name, status]));
    for (const { status } of candidates.filter(isLive)) {
      if (newest.get(status.name) !== status) status.state = "replaced";
    }
    return importer;
  }

  async #import(candidate: Candidate, importer: PluginImporter): Promise<void> {
    const { status } = candidate;
    if (!isLive(candidate) || !status.path) return;
    try {
      const plugin = await this.#watched(status, importer.import(status.path));
      if (this.#options.bundled.some(({ name }) => name === plugin.name)) {
        throw new UserError(t(`A bundled plugin is named "${plugin.name}".`, `已有同名的内置插件“${plugin.name}”。`));
      }
      candidate.plugin = plugin;
      status.name = plugin.name;
      status.state = heldBack(status, this.#options.settings) ?? "loaded";
    } catch (error) {
      this.#fail(status, error);
    }
  }

  async #setUp({ status, plugin, fileName }: Candidate, importer?: PluginImporter): Promise<void> {
    if (!plugin || status.state !== "loaded") return;
    const { settings, createApp, remove } = this.#options;
    try {
      const key = fileName && !settings.current.plugins[plugin.name]?.options ? fileName : plugin.name;
      let options = settings.current.plugins[key]?.options ?? {};
      // The checker is slow to load, and a bundled plugin's own defaults need no check.
      if (plugin.options && !importer && Object.keys(options).length === 0) options = defaultOptions(plugin.options);
      else if (plugin.options) {
        const source = settings.origins(["plugins", key, "options"]).at(-1)?.source;
        const where = source ? `${source}: plugins.${key}.options` : `plugins.${plugin.name}.options`;
        options = await checkedOptions(plugin.options, options, where);
      }
      const app = createApp(plugin.name);
      await (importer ? this.#watched(status, importer.setUp(plugin, app, options)) : plugin.setup(app, options));
    } catch (error) {
      await remove(plugin.name);
      this.#fail(status, error);
    }
  }

  #watched<T>({ name }: PluginStatus, work: Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.#options.onSlowPlugin?.(name), SLOW_MS);
    return work.finally(() => clearTimeout(timer));
  }

  #fail(status: PluginStatus, error: unknown): void {
    status.state = "failed";
    status.error = describeError(error).trim();
    this.problem.emit(describeFailure(status));
  }
}

function isLive({ status }: Candidate): boolean {
  return status.state === "loaded";
}

function describeFailure({ name, path, error }: PluginStatus): string {
  const plugin = path ? `${name} (${path})` : name;
  return t(`Plugin ${plugin} was skipped: ${error}`, `已跳过插件 ${plugin}：${error}`);
}
