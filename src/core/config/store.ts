import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { describeError } from "../errors.ts";
import { t } from "../i18n.ts";
import { Signal, type Unsubscribe } from "../signal.ts";
import { JsonDocument } from "./document.ts";
import { type Grant, withGrants } from "./grants.ts";
import { layerFiles, type Origin, type SaveTarget, type SettingsOptions, targetFile, validated } from "./layers.ts";
import { type Resolved, resolveSettings } from "./resolve.ts";
import type { Settings } from "./schema.ts";
import { type KeyPath, keyPath, type Tree, treeAt, valueAt } from "./tree.ts";
import { grantHash, TrustFile } from "./trust.ts";
import { watchFiles } from "./watch.ts";

export type { Origin, SaveTarget, SettingsFlags, SettingsOptions } from "./layers.ts";

export interface SourcedRule extends Origin {
  rule: string;
}

export interface ProjectTrust {
  /** What the project's files ask for and the user has not trusted. It has no effect. */
  readonly pending: readonly Grant[];
  /** Whether `.timeloom/plugins` holds plugins that may be loaded. */
  readonly plugins: boolean;
  has(grant: Grant): boolean;
  /** Trusts exactly these, which the user has been shown. */
  accept(grants: readonly Grant[]): Promise<void>;
  revoke(): Promise<void>;
}

/** Reads the settings. Throws a UserError if a file is broken: carrying on would drop its permission rules. */
export function openSettings(options: SettingsOptions): SettingsStore {
  return new SettingsStore(options);
}

export class SettingsStore {
  /** The settings, or what waits for trust, changed. */
  readonly changed = new Signal<Settings>();
  /** A watched file became unusable. The settings stay as they were. */
  readonly problem = new Signal<string>();
  readonly #options: SettingsOptions;
  readonly #trustFile: TrustFile;
  #state: Resolved;

  constructor(options: SettingsOptions) {
    this.#options = options;
    this.#trustFile = new TrustFile(options.home, options.project.root);
    this.#state = resolveSettings(options, this.#trustFile);
  }

  /** The same object until something changes, so it can key a cache. */
  get current(): Settings {
    return this.#state.settings;
  }

  /** The launch environment with the `env` setting over it. It holds the API key. */
  get env(): NodeJS.ProcessEnv {
    return { ...this.#options.env, ...this.current.env };
  }

  get trust(): ProjectTrust {
    return {
      pending: this.#state.pending,
      plugins: this.#state.plugins !== undefined,
      has: (grant) => this.#trustFile.read().has(grantHash(grant)),
      accept: (grants) => this.#trustFile.add(grants).then(() => this.reload()),
      revoke: () => this.#trustFile.clear().then(() => this.reload()),
    };
  }

  /** The hooks that cannot run here, for each of Claude Code's files that has some. */
  get skippedHooks(): { source: string; hooks: string[] }[] {
    return this.#state.layers.flatMap(({ source, skippedHooks: hooks }) => (hooks?.length ? { source, hooks } : []));
  }

  /** Each layer that sets `key`, weakest first. */
  origins(key: string | KeyPath): (Origin & { value: unknown })[] {
    return this.#state.layers
      .map(({ data, level, source, folder }) => ({ level, source, folder, value: valueAt(data, keyPath(key)) }))
      .filter(({ value }) => value !== undefined);
  }

  /** The entries of a permission list, each with where it came from. */
  rules(list: "allow" | "ask" | "deny" | "additionalDirectories"): SourcedRule[] {
    return this.origins(["permissions", list]).flatMap(({ value, ...origin }) =>
      Array.isArray(value) ? value.map((rule) => ({ ...origin, rule: String(rule) })) : [],
    );
  }

  /** The user's own settings files, Claude Code's included. */
  get userFiles(): string[] {
    return layerFiles(this.#options).flatMap(({ level, source }) => (level === "user" ? [source] : []));
  }

  file(target: SaveTarget): string {
    return targetFile(this.#options, target);
  }

  /** Saves one value; undefined removes it. */
  set(key: string | KeyPath, value: unknown, target: SaveTarget = "user"): Promise<void> {
    const path = keyPath(key);
    return this.#save(target, treeAt(path, value), () => [[path, value]]);
  }

  /** Adds to a list in one file the items that it lacks. */
  append(key: string | KeyPath, items: readonly string[], target: SaveTarget = "local"): Promise<void> {
    const path = keyPath(key);
    return this.#save(target, treeAt(path, items), (data) => {
      const list = valueAt(data, path);
      if (!Array.isArray(list)) return [[path, items]];
      return items.filter((item) => !list.includes(item)).map((item) => [[...path, -1], item]);
    });
  }

  /** Takes an item out of a list in one file. */
  remove(key: string | KeyPath, item: string, target: SaveTarget): Promise<void> {
    const path = keyPath(key);
    return this.#save(target, {}, (data) => {
      const list = valueAt(data, path);
      return Array.isArray(list) && list.includes(item) ? [[[...path, list.indexOf(item)], undefined]] : [];
    });
  }

  /** Reads the files again. If one is broken this throws, and the settings stay as they were. */
  reload(): void {
    const state = resolveSettings(this.#options, this.#trustFile);
    if (isDeepStrictEqual(state, this.#state)) return;
    this.#state = state;
    this.changed.emit(state.settings);
  }

  /** Reloads whenever a file changes. */
  watch(): Unsubscribe {
    const files = [...layerFiles(this.#options).map(({ source }) => source), this.#trustFile.path];
    const report = (error: unknown): void =>
      this.problem.emit(t("Settings were not reloaded. ", "设置未重新加载。") + describeError(error));
    const reload = (): void => {
      try {
        this.reload();
      } catch (error) {
        report(error);
      }
    };
    return watchFiles(files, reload, report);
  }

  async #save(target: SaveTarget, given: unknown, changes: (data: Tree) => [KeyPath, unknown][]): Promise<void> {
    const [{ editFile, keepOutOfGit }, { withValue }] = await Promise.all([
      import("./save.ts"),
      import("./edit-json.ts"),
    ]);
    const file = this.file(target);
    await editFile(file, async (document) => {
      const before = validated(document);
      const text = changes(before).reduce((text, [path, value]) => withValue(text, path, value), document.text);
      const after = validated(new JsonDocument(file, text));
      if (target !== "user") await this.#trustOwnChange(file, given, before, after);
      if (target === "local" && document.text === "") keepOutOfGit(file);
      return text;
    });
    this.reload();
  }

  /** What the user has just `given` is theirs. An entry that waits for trust keeps waiting if they edit a part of it. */
  #trustOwnChange(file: string, given: unknown, before: Tree, after: Tree): Promise<void> {
    const name = relative(this.#options.project.root, file);
    const grantsOf = (data: unknown): Grant[] => withGrants(name, data).flatMap(({ grant }) => grant ?? []);
    const own = new Set(grantsOf(given).map(grantHash));
    const trusted = this.#trustFile.read();
    const waiting = new Set(grantsOf(before).flatMap((grant) => (trusted.has(grantHash(grant)) ? [] : [grant.key])));
    return this.#trustFile.add(grantsOf(after).filter((grant) => own.has(grantHash(grant)) || !waiting.has(grant.key)));
  }
}
