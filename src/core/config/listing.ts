import { dirname } from "node:path";
import { UsageError } from "../errors.ts";
import { language, t } from "../i18n.ts";
import { apiKeys } from "../shell/environment.ts";
import { JsonDocument } from "./document.ts";
import { schemaAt, unknownKey } from "./mistakes.ts";
import { didYouMean } from "./near-miss.ts";
import { Settings } from "./schema.ts";
import type { SaveTarget, SettingsStore } from "./store.ts";
import { themeNames } from "./theme-names.ts";
import { isTree, type KeyPath, leaves, valueAt } from "./tree.ts";

// Settings as `timeloom config` and /config show and take them.

export interface SettingRow {
  key: string;
  path: KeyPath;
  /** Undefined if it is not set. */
  value: unknown;
  /** The file that decides it, or each file that adds to a list. */
  sources: string[];
  /** What it means, in the user's language. */
  about: string;
}

const SECRET = /key$|token|secret|password|authorization|custom_headers/i;

/** The path of a dotted key. `\.` is a dot within a name. Throws if no such setting can exist. */
export function parseKey(key: string): KeyPath {
  const path = key.split(/(?<!\\)\./).map((part) => part.replaceAll("\\.", "."));
  const wrong = path.findIndex((_, index) => schemaAt(Settings, path.slice(0, index + 1)) === undefined);
  if (wrong >= 0) throw new UsageError(unknownKey(Settings, path.slice(0, wrong + 1)));
  return path;
}

/** What the user typed for the setting at `path`: JSON if it is JSON and text is not called for, otherwise the text. */
export function parseValue(path: KeyPath, text: string): unknown {
  const type = valueAt(schemaAt(Settings, path), ["type"]);
  if (type === "string" && text !== "null" && !text.startsWith('"')) return text;
  if (/^\s*([[{"]|(true|false|null|-?\d+(\.\d+)?)\s*$)/.test(text)) {
    return new JsonDocument(t("the value", "输入的值"), `{"value": ${text}\n}`).data.value;
  }
  return type === "array" ? [text] : text;
}

/** What there is to name, for a setting that names something which the schema cannot know of. */
function namesFor(path: KeyPath, settings: SettingsStore): string[] | undefined {
  const key = path.join(".");
  if (key === "theme") return themeNames(dirname(settings.file("user")));
  return key === "profile" ? Object.keys(settings.current.profiles) : undefined;
}

function checkName(path: KeyPath, value: unknown, settings: SettingsStore): void {
  const names = namesFor(path, settings);
  if (!names || typeof value !== "string" || names.includes(value)) return;
  const key = path.join(".");
  throw new UsageError(
    t(`There is no ${key} "${value}".`, `${key} 不能设为“${value}”：没有这个名称。`) + didYouMean(value, names),
    names.length > 0
      ? t(`Choose one of: ${names.join(", ")}.`, `可选：${names.join("、")}。`)
      : t('Add it under "profiles" first.', '请先在 "profiles" 中添加。'),
  );
}

/** The values to choose from, if the setting has a fixed set. */
export function choicesFor(path: KeyPath, settings: SettingsStore): unknown[] {
  const schema = schemaAt(Settings, path);
  const options = valueAt(schema, ["options"]);
  if (valueAt(schema, ["type"]) === "picklist" && Array.isArray(options)) return options;
  return valueAt(schema, ["type"]) === "boolean" ? [true, false] : (namesFor(path, settings) ?? []);
}

function hideSecrets(value: unknown, path: KeyPath, keys: readonly string[]): unknown {
  if (Array.isArray(value)) return value.map((inner, index) => hideSecrets(inner, [...path, index], keys));
  if (isTree(value)) {
    const entries = Object.entries(value).map(([key, inner]) => [key, hideSecrets(inner, [...path, key], keys)]);
    return Object.fromEntries(entries);
  }
  if (typeof value !== "string") return value;
  const named = path[0] !== "keybindings" && SECRET.test(String(path.at(-1)));
  return named || keys.some((key) => value.includes(key)) ? "(hidden)" : value;
}

function descriptionOf(path: KeyPath): string {
  const pipe = valueAt(schemaAt(Settings, path), ["pipe"]);
  const description = Array.isArray(pipe) ? valueAt(pipe.at(-1), ["metadata", language()]) : undefined;
  if (typeof description === "string") return description;
  return path.length > 0 ? descriptionOf(path.slice(0, -1)) : "";
}

export function settingLine({ key, value, sources }: SettingRow): string {
  return value === undefined
    ? `${key} ${t("is not set", "未设置")}`
    : `${key} = ${JSON.stringify(value)}  (${sources.join(", ")})`;
}

export function settingRow(settings: SettingsStore, path: KeyPath): SettingRow {
  const value = valueAt(settings.current, path);
  const origins = settings.origins(path);
  const merged = typeof value === "object" && origins.length > 1;
  return {
    key: path.map((part) => String(part).replaceAll(".", "\\.")).join("."),
    path,
    value: hideSecrets(value, path, apiKeys(settings.env, settings.current)),
    about: descriptionOf(path),
    sources: (merged ? origins.filter(({ level }) => level !== "default") : origins.slice(-1)).map(
      ({ level, source }) => (level === "default" ? t("defaults", "默认值") : source),
    ),
  };
}

/** The command line or URL of an MCP server, as it may be shown. */
export function serverTarget(settings: SettingsStore, name: string): string {
  const { value } = settingRow(settings, ["mcpServers", name]);
  const command = valueAt(value, ["command"]);
  return [command ? [command, valueAt(value, ["args"]) ?? []] : valueAt(value, ["url"])].flat(2).join(" ");
}

export function settingRows(settings: SettingsStore): SettingRow[] {
  const { $schema: _, version: __, ...current } = settings.current;
  const tree = { model: null, effort: null, profile: null, ...current };
  const isList = (path: KeyPath): boolean => Array.isArray(valueAt(tree, path));
  return leaves(tree, isList).map(({ path }) => settingRow(settings, path));
}

/** Saves a value, and says so; or says what still overrides it. */
export async function saveSetting(
  settings: SettingsStore,
  path: KeyPath,
  value: unknown,
  target: SaveTarget,
): Promise<string> {
  checkName(path, value, settings);
  await settings.set(path, value, target);
  const file = settings.file(target);
  const key = path.join(".");
  const saved = t(`Saved ${key} in ${file}.`, `已将 ${key} 保存到 ${file}。`);
  const winner = settings.origins(path).at(-1)?.source;
  if (value === undefined) return t(`Removed ${key} from ${file}.`, `已从 ${file} 中移除 ${key}。`);
  if (winner === file || typeof value === "object") return saved;
  if (!settings.origins(path).some(({ source }) => source === file) && target !== "user") {
    return saved + t(" It waits for `timeloom config trust`.", "需运行 `timeloom config trust` 后才会生效。");
  }
  return saved + t(` ${winner} overrides it.`, `但它被 ${winner} 覆盖。`);
}
