import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { readDocument } from "../config/document.ts";
import { valueAt } from "../config/tree.ts";
import { UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { entriesIn, isFolder } from "../permissions/real-path.ts";

export type PluginOrigin = "bundled" | "user" | "project" | "flag";

/** A plugin on disk, known without running it. */
export interface PluginSource {
  /** The name of its folder, or of its file without the extension. */
  name: string;
  origin: PluginOrigin;
  path: string;
}

const SCRIPT = /(?<!\.d|\.test)\.[cm]?[jt]s$/;
const INDEX_FILES = ["index.ts", "index.mts", "index.js", "index.mjs", "index.cjs"];
const ENTRY_FIELDS = [
  ["exports"],
  ["exports", "."],
  ...[["exports"], ["exports", "."]].flatMap((field) =>
    ["import", "default"].map((condition) => [...field, condition]),
  ),
  ["exports", ".", "import", "default"],
  ["main"],
];

export function sourceAt(path: string, origin: PluginOrigin): PluginSource {
  return { name: basename(path).replace(SCRIPT, ""), origin, path };
}

export function userPluginFolder(home: string): string {
  return join(home, "plugins");
}

/** The plugins in `folder`: each script, and each folder. */
export function pluginsIn(folder: string, origin: PluginOrigin): PluginSource[] {
  return entriesIn(folder)
    .map(({ name }) => name)
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .filter((name) => SCRIPT.test(name) || isFolder(join(folder, name)))
    .sort()
    .map((name) => sourceAt(join(folder, name), origin));
}

/** What `--plugin-dir` names: one plugin, or a folder of them. */
export function pluginsAt(path: string): PluginSource[] {
  const single = !isFolder(path) || ["package.json", ...INDEX_FILES].some((name) => existsSync(join(path, name)));
  return single ? [sourceAt(path, "flag")] : pluginsIn(path, "flag");
}

/** The script to run: the file itself, or what a folder's package.json names, or its index. */
export function entryOf(path: string): string {
  if (!existsSync(path)) throw new UserError(t(`${path} does not exist.`, `${path} 不存在。`));
  if (!isFolder(path) && SCRIPT.test(path)) return path;
  const manifest = readDocument(join(path, "package.json"))?.data;
  const declared = ENTRY_FIELDS.map((field) => valueAt(manifest, field)).filter((name) => typeof name === "string");
  const entry = [...declared.flatMap((name) => [name, `${name}.js`]), ...INDEX_FILES]
    .map((name) => join(path, name))
    .find((file) => SCRIPT.test(file) && unlessMissing(() => statSync(file).isFile()));
  if (entry) return entry;
  throw new UserError(
    t(`${path} is not a plugin.`, `${path} 不是插件。`),
    t(
      "A plugin is a .ts or .js file, or a folder with an index.ts or with a package.json that names its main file.",
      "插件可以是 .ts 或 .js 文件，也可以是含 index.ts（或在 package.json 中指明入口）的文件夹。",
    ),
  );
}
