import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

// Node 20 compiles every file anew at each launch, and each function at its first call. This keeps V8's compiled form
// of the built files. It is only a cache: whatever goes wrong with it, the files are compiled as usual.

/** The bundler names each part after its content, so a name never stands for two texts. */
const PART = /^\.\/[\w.-]+-[\w-]{8}\.cjs$/;
/** Those of earlier versions go in the end, and one that is still in use is simply made again. */
const KEEP_MS = 30 * 86_400_000;

function ignoringDiskErrors<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

function compileWhole(source: string, filename: string): Script {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-lazy");
  try {
    return new Script(source, { filename });
  } finally {
    setFlagsFromString("--lazy");
  }
}

function compile(filename: string, cacheFile: string): Script {
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const cachedData = ignoringDiskErrors(() => readFileSync(cacheFile));
  const cached = cachedData && new Script(source, { filename, cachedData });
  if (cached && !cached.cachedDataRejected) return cached;
  const script = compileWhole(source, filename);
  ignoringDiskErrors(() => save(cacheFile, script.createCachedData()));
  return script;
}

function save(file: string, data: Buffer): void {
  const folder = dirname(file);
  const draft = `${file}.${Math.random()}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    // V8 trusts what it is given, so a torn file must never be seen.
    writeFileSync(draft, data, { mode: 0o600, flush: true });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  for (const old of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(old).mtimeMs > KEEP_MS) rmSync(old, { force: true });
  }
}

/** From now on, the built parts that `entry` loads come through the cache, and skip Node's search for them. */
export function useCodeCache(entry: NodeJS.Module, home: string): void {
  const dist = entry.path;
  const loadAsUsual = entry.require.bind(entry);
  const parts = new Map<string, { exports: unknown }>();
  const load = (name: string): unknown => {
    if (!PART.test(name) || join(dist, name) in require.cache) return loadAsUsual(name);
    const known = parts.get(name);
    if (known) return known.exports;
    const filename = join(dist, name);
    const part = { exports: {} };
    const script = compile(filename, join(home, "cache", "code", `${name}.${process.version}`));
    parts.set(name, part);
    script.runInThisContext()(part.exports, load, part, filename, dist);
    return part.exports;
  };
  entry.require = load;
}
