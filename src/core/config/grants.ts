import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { type KeyPath, type Leaf, leaves } from "./tree.ts";

/** One thing in a project that can run code, grant permission or redirect the API key. Trust is bound to all of it. */
export interface Grant {
  /** Relative to the project. */
  file: string;
  key: string;
  value: string;
}

/** What a stranger's project may set. Every other key needs trust, so a new one is safe until it is listed here. */
const HARMLESS =
  /^(\$schema|version|model|effort|language|theme|ui|cleanupPeriodDays|retention|checkpoints|compaction|network|permissions\.(ask|deny))(\.|$)/;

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

/** A hash of every name and byte below `path`, through links too. */
function contentHash(path: string): string {
  const hash = createHash("sha256");
  const queue = [path];
  let bytes = 0;
  for (const file of queue) {
    const stats = statSync(file, { throwIfNoEntry: false });
    bytes += stats?.size ?? 0;
    if (queue.length > MAX_PLUGIN_FILES || bytes > MAX_PLUGIN_MB * 1024 * 1024) {
      throw new UserError(
        t(
          `${path} is too large to check: the limit is ${MAX_PLUGIN_FILES} files and ${MAX_PLUGIN_MB} MB.`,
          `${path} 过大，无法校验：上限为 ${MAX_PLUGIN_FILES} 个文件、${MAX_PLUGIN_MB} MB。`,
        ),
        t(
          "Move it out of the project, and use `timeloom plugin install`.",
          "请将它移出项目，改用 `timeloom plugin install`。",
        ),
      );
    }
    if (stats?.isDirectory()) for (const name of readdirSync(file).sort()) queue.push(join(file, name));
    else if (stats?.isFile()) hash.update(`${relative(path, file)}\0${stats.size}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

export const PROJECT_PLUGINS = ".timeloom/plugins";

/** One grant covers the whole folder, because a plugin can import the files beside it. */
export function projectPluginsGrant(root: string): Grant | undefined {
  const folder = join(root, PROJECT_PLUGINS);
  const names = unlessMissing(() => readdirSync(folder))?.filter((name) => !name.startsWith("."));
  if (!names?.length) return undefined;
  return { file: PROJECT_PLUGINS, key: names.sort().join(", "), value: `sha256:${contentHash(folder)}` };
}
