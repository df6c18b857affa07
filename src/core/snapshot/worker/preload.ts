import type { Stats } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { decodePath, nativePath } from "../paths.ts";
import type { LiveFolder } from "./live-tree.ts";

/** Enough to keep Node's four file threads busy, and few enough that a name lookup does not queue behind them. */
const AT_ONCE = 12;

/** Answers by full path. What is missing from them, the scan asks for itself. */
export interface Preloaded {
  names: Map<string, string[]>;
  stats: Map<string, Stats>;
}

/**
 * Asks about the paths that the last scan found, several at a time. Where each answer takes a round trip, as on a
 * network drive, a scan would spend its time waiting for them one by one. `check` throws to abandon it.
 */
export async function preload(top: string, root: LiveFolder, check: (paths: number) => void): Promise<Preloaded> {
  const preloaded: Preloaded = { names: new Map(), stats: new Map() };
  function* questions(): Generator<Promise<unknown>> {
    for (const folder of root.folders()) {
      const full = join(top, folder.path);
      if (!folder.partial) {
        yield readdir(nativePath(full), "buffer").then((names) => preloaded.names.set(full, names.map(decodePath)));
      }
      for (const name of folder.children.keys()) {
        check(preloaded.stats.size);
        const path = join(full, name);
        yield lstat(nativePath(path)).then((stats) => preloaded.stats.set(path, stats));
      }
    }
  }
  const shared = questions();
  const ask = async (): Promise<void> => {
    // The scan meets the same failure, and knows what it means.
    for (const answer of shared) await Promise.allSettled([answer]);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, ask));
  return preloaded;
}
