import { chmodSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { createJiti, type Jiti, type TransformOptions, type TransformResult } from "jiti";
import * as v from "valibot";
import { withinTime } from "../abort.ts";
import { valueAt } from "../config/tree.ts";
import { describeError, hasCode, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { fileTooLarge, readWithin } from "../read-within.ts";
import type { App } from "./app.ts";
import { checkedApp, withNames } from "./checked-app.ts";
import { entryOf } from "./discover.ts";
import type { Plugin } from "./plugin.ts";

/** Compiling takes a few hundred times the memory of the source. */
const MAX_SOURCE_BYTES = 2 ** 20;

const PluginShape = v.object({
  name: v.pipe(v.string(), v.nonEmpty()),
  options: v.optional(v.record(v.string(), v.unknown())),
  setup: v.function(),
});

function isPlugin(value: unknown): value is Plugin {
  return v.is(PluginShape, value);
}

function sourceHint(): string {
  return t(
    "Split it, or move its bulk to a .cjs file that it imports, which is not compiled.",
    "请将其拆分，或把大部分内容移入由它导入的 .cjs 文件（这类文件不经编译）。",
  );
}

/** jiti's own compiler, but not for too large a file. A plugin's imports reach it without passing `import`. */
function limitedTransform(home: string): (options: TransformOptions) => TransformResult {
  const { transform } = createJiti(home, { fsCache: false }).options;
  return (options) => {
    const { source, filename = "" } = options;
    if (Buffer.byteLength(source) > MAX_SOURCE_BYTES) throw fileTooLarge(filename, MAX_SOURCE_BYTES, sourceHint());
    return transform?.(options) ?? { code: source };
  };
}

/** Runs users' code. This module, and jiti with it, is loaded only if there is some. */
export class PluginImporter {
  readonly #jiti: Jiti;
  readonly #cache: string;
  readonly #limitMs: number;
  readonly #context = createContext();

  /** `api` is what "timeloom/plugin" gives, so that a plugin always gets the running copy. */
  constructor(home: string, api: object, limitMs: number) {
    const fsCache = join(home, "cache", "plugins");
    mkdirSync(fsCache, { recursive: true, mode: 0o700 });
    this.#jiti = createJiti(home, {
      fsCache,
      moduleCache: false,
      transform: limitedTransform(home),
      virtualModules: { "timeloom/plugin": api },
    });
    this.#cache = fsCache;
    this.#limitMs = limitMs;
  }

  async import(path: string): Promise<Plugin> {
    const filename = realpathSync(entryOf(path));
    const source = readWithin(filename, MAX_SOURCE_BYTES, sourceHint()).toString();
    const evaluate = (async: boolean): Promise<unknown> =>
      this.#limited(() => this.#jiti.evalModule(source, { filename, async, forceTranspile: true, cache: {} }));
    // Synchronous evaluation can be stopped, and reads ES modules afresh on a reload. Only top-level await needs more.
    const exported = await evaluate(false).catch((error: unknown) => {
      if (/await is only valid/.test(describeError(error))) return evaluate(true);
      throw error;
    });
    const plugin = [valueAt(exported, ["default"]), exported].find(isPlugin);
    if (plugin) return plugin;
    throw new UserError(
      t("It does not export a plugin.", "该文件没有导出插件。"),
      t("Write: export default { name, setup(app) { … } }", "请写成：export default { name, setup(app) { … } }"),
    );
  }

  async setUp(plugin: Plugin, app: App, options: Record<string, unknown>): Promise<void> {
    try {
      await this.#limited(() => plugin.setup(checkedApp(app), options));
    } catch (error) {
      throw withNames(error, app);
    }
  }

  /** jiti takes no mode for the files that it caches. Until this runs, their folder's mode guards them. */
  restrictCache(): void {
    for (const file of readdirSync(this.#cache).map((name) => join(this.#cache, name))) {
      if (statSync(file).mode & 0o077) chmodSync(file, 0o600);
    }
  }

  /** Gives up on `run` after the time limit, whether it waits or spins. */
  async #limited<T>(run: () => T): Promise<unknown> {
    const seconds = this.#limitMs / 1000;
    const late = (): Error => new Error(t(`It did not finish within ${seconds} s.`, `${seconds} 秒内未完成。`));
    try {
      this.#context.run = run;
      const result: unknown = runInContext("run()", this.#context, { timeout: this.#limitMs, displayErrors: false });
      return withinTime(Promise.resolve(result), this.#limitMs, late);
    } catch (error) {
      throw hasCode(error, "ERR_SCRIPT_EXECUTION_TIMEOUT") ? late() : error;
    }
  }
}
