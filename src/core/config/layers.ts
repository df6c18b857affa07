import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import defaults from "../../../config/defaults.json" with { type: "json" };
import { UsageError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { fromClaudeSettings, fromMcpConfig, skippedHooks } from "./claude-code.ts";
import { brokenSettings, JsonDocument, readDocument } from "./document.ts";
import { findMistakes } from "./mistakes.ts";
import { SETTINGS_VERSION, Settings, type SettingsPatch } from "./schema.ts";
import { merge, type Tree } from "./tree.ts";

/** The files that Timeloom saves to. */
export type SaveTarget = "user" | "project" | "local";

export interface Origin {
  level: "default" | SaveTarget | "flag";
  /** A file's path, or the flag or variable that gave the value. */
  source: string;
  /** What `/x` in a permission rule is relative to. */
  folder: string;
}

export interface Layer extends Origin {
  data: Tree;
  /** The hooks in a file of Claude Code's that cannot run here. */
  skippedHooks?: string[];
}

export interface SettingsFlags {
  /** `--settings`: a file, or JSON. */
  settings?: string;
  /** `--mcp-config`: files, or JSON. */
  mcpConfig?: readonly string[];
  /** What `--model`, `--allowedTools` and the like set. Undefined values are skipped. */
  overrides?: SettingsPatch;
}

export interface SettingsOptions {
  home: string;
  project: { root: string };
  flags?: SettingsFlags;
  env: NodeJS.ProcessEnv;
}

export interface LayerFile extends Origin {
  /** Takes our settings out of another program's file. */
  adapt?(data: Tree): Tree;
}

export const DEFAULTS: Layer = { level: "default", source: "defaults", folder: "/", data: defaults };

export function targetFile({ home, project }: SettingsOptions, target: SaveTarget): string {
  if (target === "user") return join(home, "settings.json");
  return join(project.root, ".timeloom", target === "local" ? "settings.local.json" : "settings.json");
}

/** Claude Code's folder of user settings, commands and skills. */
export function claudeHome(env: NodeJS.ProcessEnv): string {
  return env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude");
}

/** Every file that may hold settings, weakest first. */
export function layerFiles(options: SettingsOptions): LayerFile[] {
  const { root } = options.project;
  const claude = claudeHome(options.env);
  const files: LayerFile[] = [
    { level: "user", source: join(claude, "settings.json"), folder: claude, adapt: fromClaudeSettings },
    { level: "user", source: targetFile(options, "user"), folder: options.home },
    { level: "project", source: join(root, ".mcp.json"), folder: root, adapt: fromMcpConfig },
    { level: "project", source: join(root, ".claude/settings.json"), folder: root, adapt: fromClaudeSettings },
    { level: "project", source: targetFile(options, "project"), folder: root },
    { level: "local", source: join(root, ".claude/settings.local.json"), folder: root, adapt: fromClaudeSettings },
    { level: "local", source: targetFile(options, "local"), folder: root },
  ];
  // In the home folder, the project's files are the user's own.
  return files.filter((file) => files.find(({ source }) => source === file.source) === file);
}

export function refuseNewer({ source, data: { version } }: JsonDocument, known: number): void {
  if (typeof version !== "number" || version <= known) return;
  throw new UserError(
    t(
      `${source} has format version ${version}, and this Timeloom reads version ${known}.`,
      `${source} 的格式版本是 ${version}，而当前 Timeloom 只能读取版本 ${known}。`,
    ),
    t("Upgrade Timeloom. The file was not changed.", "请升级 Timeloom。文件未被改动。"),
  );
}

/** The settings that `document` holds. Throws, naming file, line and key, if they are not valid. */
export function validated(document: JsonDocument, adapt?: LayerFile["adapt"]): Tree {
  if (!adapt) refuseNewer(document, SETTINGS_VERSION);
  const data = adapt ? adapt(document.data) : document.data;
  const mistakes = findMistakes(Settings, merge([defaults, data]));
  if (mistakes.length === 0) return data;
  throw brokenSettings(mistakes.map(({ path, message }) => `${document.locate(path)}: ${message}`).join("\n"));
}

export function readLayer({ adapt, ...origin }: LayerFile): Layer | undefined {
  const document = readDocument(origin.source);
  if (!document) return undefined;
  const skipped = adapt === fromClaudeSettings ? skippedHooks(document.data) : [];
  return { ...origin, data: validated(document, adapt), skippedHooks: skipped };
}

function flagLayer(flag: string, value: string, root: string, adapt?: LayerFile["adapt"]): Layer {
  if (value.trimStart().startsWith("{")) {
    return { level: "flag", source: flag, folder: root, data: validated(new JsonDocument(flag, value), adapt) };
  }
  const source = resolve(root, value);
  const layer = readLayer({ level: "flag", source, folder: dirname(source), adapt });
  if (layer) return layer;
  throw new UsageError(t(`${flag}: there is no file ${source}.`, `${flag}：文件 ${source} 不存在。`));
}

/** The layers of `--settings` and `--mcp-config`. */
export function flagLayers({ flags = {}, project: { root } }: SettingsOptions): Layer[] {
  return [
    ...(flags.settings ? [flagLayer("--settings", flags.settings, root)] : []),
    ...(flags.mcpConfig ?? []).map((value) => flagLayer("--mcp-config", value, root, fromMcpConfig)),
  ];
}

/** The strongest layers: `ANTHROPIC_MODEL`, then flags such as `--model`. */
export function overrideLayers({ flags, project: { root } }: SettingsOptions, model: unknown): Layer[] {
  const data = flags?.overrides ?? {};
  const [mistake] = findMistakes(Settings, merge([defaults, data]));
  if (mistake) throw new UsageError(mistake.message);
  return [
    { level: "flag", source: "ANTHROPIC_MODEL", folder: root, data: model ? { model } : {} },
    { level: "flag", source: "command line", folder: root, data },
  ];
}
