import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";

// Node 20 compiles every file anew at each launch. This keeps V8's compiled form of the built files, which is most of
// the launch time. It is only a cache: whatever goes wrong with it, the files are compiled as usual.

const SAVE_AFTER_MS = 1500;

function ignoringDiskErrors<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

/** Files that are loaded from `dist` after this call use the cache. Each `role` runs other code, so it has its own. */
export function useCodeCache(home: string, role: string): void {
  const dist = import.meta.dirname;
  const root = join(home, "cache", "code");
  const build = `${process.version}-${Math.trunc(statSync(import.meta.filename).ctimeMs)}`;
  const folder = join(root, build, role);
  const require = createRequire(import.meta.filename);
  const unsaved = new Map<string, Script>();
  let timer: NodeJS.Timeout | undefined;

  const save = (): void => {
    if (unsaved.size === 0) return;
    ignoringDiskErrors(() => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const old of readdirSync(root)) if (old !== build) rmSync(join(root, old), { recursive: true, force: true });
      for (const [file, script] of unsaved) {
        // V8 trusts what it is given, so a torn file must never be seen.
        writeFileSync(`${file}.${process.pid}`, script.createCachedData(), { mode: 0o600, flush: true });
        renameSync(`${file}.${process.pid}`, file);
      }
    });
    unsaved.clear();
  };
  process.once("exit", save);

  const loadAsUsual = require.extensions[".js"];
  require.extensions[".cjs"] = (module, filename): unknown => {
    if (dirname(filename) !== dist) return loadAsUsual(module, filename);
    const file = join(folder, basename(filename));
    const cachedData = ignoringDiskErrors(() => readFileSync(file));
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
    const script = new Script(source, { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) {
      unsaved.set(file, script);
      // By then the functions that a launch runs have been compiled too.
      timer = timer?.refresh() ?? setTimeout(save, SAVE_AFTER_MS).unref();
    }
    return script.runInThisContext()(module.exports, require, module, filename, dist);
  };
}
