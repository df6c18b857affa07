import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

// This keeps V8's compiled form of the built files, with the functions that a run has called. With Node's own compile
// cache a launch takes 30 ms longer. It is only a cache: whatever goes wrong with it, the files are compiled as usual.

/** The bundler names each part after its content, so a name never stands for two texts. */
const PART = /^\.\/[\w.-]+-[\w-]{8}\.cjs$/;
/** By then the launch is over, and a process that is killed later has still left its cache. */
const SAVE_AFTER_MS = 1500;
/** Those of earlier versions go in the end, and one that is still in use is simply made again. */
const KEEP_MS = 30 * 86_400_000;
const WRAPPER_START = Buffer.from("(function (exports, require, module, __filename, __dirname) {");
const WRAPPER_END = Buffer.from("\n})");

function ignoringDiskErrors<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

function write(file: string, data: Buffer): void {
  const draft = `${file}.${Math.random()}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    // V8 trusts what it is given, so a torn file must never be seen.
    writeFileSync(draft, data, { mode: 0o600, flush: true });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

function removeOld(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(file).mtimeMs > KEEP_MS) rmSync(file, { force: true });
  }
}

/**
 * From now on, the built parts that `entry` loads come through the cache, and skip Node's search for them. Each `role`
 * calls other functions, so it has its own. Gives what saves the cache for the last time, which is to be called
 * at the end, or before a V8 flag changes.
 */
export function useCodeCache(entry: NodeJS.Module, home: string, role: string): () => void {
  const folder = join(home, "cache", "code");
  const loadAsUsual = entry.require.bind(entry);
  const parts = new Map<string, { exports: unknown }>();
  const missed = new Map<string, Script>();
  let ended = false;

  const save = (): void => {
    if (ended || missed.size === 0) return;
    ignoringDiskErrors(() => {
      for (const [file, script] of missed) write(file, script.createCachedData());
      removeOld(folder);
    });
  };

  const compile = (name: string, filename: string): Script => {
    const cacheFile = join(folder, `${name}.${process.version}.${role}`);
    const cachedData = ignoringDiskErrors(() => readFileSync(cacheFile));
    // Joined as bytes: each large string on the way would set off a collection of garbage.
    const source = Buffer.concat([WRAPPER_START, readFileSync(filename), WRAPPER_END]).toString();
    const script = new Script(source, { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) {
      if (missed.size === 0) setTimeout(save, SAVE_AFTER_MS).unref();
      missed.set(cacheFile, script);
    }
    return script;
  };

  entry.require = (name: string): unknown => {
    const filename = join(entry.path, name);
    if (filename === entry.filename) return entry.exports;
    if (!PART.test(name) || filename in require.cache) return loadAsUsual(name);
    const known = parts.get(name);
    if (known) return known.exports;
    const part = { exports: {} };
    const script = compile(name, filename);
    parts.set(name, part);
    script.runInThisContext()(part.exports, entry.require, part, filename, entry.path);
    return part.exports;
  };
  return () => {
    save();
    ended = true;
  };
}
