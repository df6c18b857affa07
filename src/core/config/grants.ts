import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { entriesIn } from "../permissions/real-path.ts";
import { type KeyPath, type Leaf, leaves, merge, type Tree, valueAt } from "./tree.ts";

/** One thing in a project that can run code, grant permission, redirect the API key or weaken checkpoints. */
export interface Grant {
  /** Relative to the project. */
  file: string;
  key: string;
  value: string;
}

/** What a stranger's project may set. Every other key needs trust, so a new one is safe until it is listed here. */
const HARMLESS = /^(\$schema|version|model|effort|language|theme|ui|compaction|network|permissions\.(ask|deny))(\.|$)/;

/** Lowering one of these loses snapshots. Raising it needs no trust, since ignoring that would lose them too. */
const SNAPSHOT_LIMITS: ReadonlySet<string> = new Set([
  "cleanupPeriodDays",
  "retention.maxSizeMb",
  "checkpoints.maxFileMb",
]);

/** The parts of an entry of these only make sense together, so they are trusted together. */
const WHOLE_ENTRIES: ReadonlySet<unknown> = new Set(["mcpServers", "profiles", "plugins"]);

const MAX_PLUGIN_FILES = 10_000;
const MAX_PLUGIN_MB = 200;

/** The settings of a project's file, each with the grant that it needs, if any. */
export function withGrants(file: string, data: unknown): (Leaf & { grant: Grant | undefined })[] {
  const whole = (path: KeyPath): boolean => path.length === 2 && WHOLE_ENTRIES.has(path[0]);
  return leaves(data, whole).map((leaf) => {
    const key = leaf.path.join(".");
    return { ...leaf, grant: HARMLESS.test(key) ? undefined : { file, key, value: JSON.stringify(leaf.value) } };
  });
}

/** Whether `leaf` keeps at least the snapshots that the `weaker` layers' settings would. */
export function keepsSnapshots({ path, value }: Leaf, weaker: readonly Tree[]): boolean {
  if (!SNAPSHOT_LIMITS.has(path.join("."))) return false;
  return Number(value) >= Number(merge(weaker.map((data) => valueAt(data, path))));
}

/** A hash of every name and byte below `path`, through links too. Undefined if there is too much. */
function contentHash(path: string): string | undefined {
  const hash = createHash("sha256");
  const queue = [path];
  let bytes = 0;
  for (const file of queue) {
    const stats = existsSync(file) ? statSync(file) : undefined;
    bytes += stats?.size ?? 0;
    if (queue.length > MAX_PLUGIN_FILES || bytes > MAX_PLUGIN_MB * 1024 * 1024) return undefined;
    if (stats?.isDirectory()) for (const name of namesIn(file)) queue.push(join(file, name));
    // The system's endless files, which a link could lead to, give their size as 0.
    else if (stats?.isFile())
      hash.update(`${relative(path, file)}\0${stats.size}\0`).update(stats.size > 0 ? readFileSync(file) : "");
  }
  return hash.digest("hex");
}

function namesIn(folder: string): string[] {
  return entriesIn(folder)
    .map(({ name }) => name)
    .sort();
}

/** Why a project's plugins can be neither trusted nor run. */
export function tooManyPlugins(): UserError {
  return new UserError(
    t(
      `${PROJECT_PLUGINS} is too large to check: the limit is ${MAX_PLUGIN_FILES} files and ${MAX_PLUGIN_MB} MB.`,
      `${PROJECT_PLUGINS} 过大，无法校验：上限为 ${MAX_PLUGIN_FILES} 个文件、${MAX_PLUGIN_MB} MB。`,
    ),
    t(
      "Move it out of the project, and use `timeloom plugin install`.",
      "请将它移出项目，改用 `timeloom plugin install`。",
    ),
  );
}

export const PROJECT_PLUGINS = ".timeloom/plugins";

/** One grant covers the whole folder, because a plugin can import the files beside it. Too large a folder has none. */
export function projectPluginsGrant(root: string): Grant | undefined {
  const folder = join(root, PROJECT_PLUGINS);
  const names = namesIn(folder).filter((name) => !name.startsWith("."));
  const hash = names.length > 0 ? contentHash(folder) : undefined;
  return hash === undefined ? undefined : { file: PROJECT_PLUGINS, key: names.join(", "), value: `sha256:${hash}` };
}
