import { execFile } from "node:child_process";
import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { Keys } from "../auth/keys.ts";
import { untrustedNotice } from "../config/ask-trust.ts";
import type { SettingsStore } from "../config/store.ts";
import { describeError } from "../errors.ts";
import { formatBytes } from "../format.ts";
import { t } from "../i18n.ts";
import { defaultModel, resolveEndpoint } from "../model/endpoint.ts";
import type { PluginStatus } from "../plugins/loader.ts";
import { pluginState } from "../plugins/state-label.ts";
import type { RichLine } from "../plugins/ui-api.ts";
import { version } from "../version.ts";

// Nothing here contacts the network or changes anything.

export interface Check {
  /** The same in every language, for scripts. */
  id: string;
  status: "ok" | "warning" | "error";
  detail: string;
}

type Finding = Omit<Check, "id">;

const LOW_SPACE_BYTES = 200 * 1024 * 1024;

const ok = (detail: string): Finding => ({ status: "ok", detail });
const warning = (detail: string): Finding => ({ status: "warning", detail });

export function failedCheck(id: string, error: unknown): Check {
  return { id, status: "error", detail: describeError(error) };
}

export function check(id: string, look: () => Finding): Check {
  try {
    return { id, ...look() };
  } catch (error) {
    return failedCheck(id, error);
  }
}

function dataFolder(home: string): Finding {
  if (!existsSync(home)) return ok(t(`${home} (made on first use)`, `${home}（首次使用时创建）`));
  accessSync(home, constants.R_OK | constants.W_OK | constants.X_OK);
  if (statSync(home).mode & 0o077) {
    return warning(
      t(`${home} is open to other users. Run chmod 700 on it.`, `其他用户也能访问 ${home}，请对它执行 chmod 700。`),
    );
  }
  const { bavail, bsize } = statfsSync(home);
  const free = formatBytes(bavail * bsize);
  const detail = t(`${home}, ${free} free`, `${home}，剩余空间 ${free}`);
  return bavail * bsize < LOW_SPACE_BYTES
    ? warning(detail + t(". See `timeloom gc`.", "。可运行 `timeloom gc`。"))
    : ok(detail);
}

async function ripgrep(): Promise<Check> {
  try {
    const { rgPath } = await import("@vscode/ripgrep");
    const { stdout } = await promisify(execFile)(rgPath, ["--version"], { env: {}, timeout: 10_000 });
    return { id: "search", ...ok(stdout.split("\n", 1).join("")) };
  } catch (error) {
    return failedCheck("search", error);
  }
}

export async function machineChecks(home: string): Promise<Check[]> {
  return [
    check("version", () =>
      ok(`Timeloom ${version}, Node ${process.versions.node}, ${process.platform} ${process.arch}`),
    ),
    check("data", () => dataFolder(home)),
    await ripgrep(),
  ];
}

function isOnPath(program: string, { PATH = "" }: NodeJS.ProcessEnv): boolean {
  return program.includes("/")
    ? existsSync(resolve(program))
    : PATH.split(delimiter).some((folder) => existsSync(join(folder, program)));
}

function apiKey(home: string, settings: SettingsStore): Finding {
  const keys = new Keys({ home, settings });
  const source = keys.source();
  if (keys.isMissing()) return warning(t("None. Run `timeloom auth login`.", "未设置。请运行 `timeloom auth login`。"));
  if (!source) return ok(t("This profile uses none.", "此端点配置不使用密钥。"));
  return ok(
    source.in === "environment"
      ? source.variable
      : source.in === "file"
        ? keys.file
        : t("system keychain", "系统钥匙串"),
  );
}

export function settingsChecks(home: string, settings: SettingsStore): Check[] {
  const { env, current } = settings;
  const untrusted = untrustedNotice(settings);
  const servers = Object.entries(current.mcpServers).filter(([, { disabled }]) => !disabled);
  return [
    check("settings", () => {
      settings.reload();
      const files = settings.origins([]).filter(({ source }) => source.startsWith("/"));
      return ok(files.map(({ source }) => source).join("\n") || t("defaults only", "仅使用默认值"));
    }),
    check("trust", () => (untrusted ? warning(untrusted) : ok(t("Nothing waits for trust.", "没有待信任的内容。")))),
    check("endpoint", () => ok(`${resolveEndpoint(settings).url.origin}, ${defaultModel(settings)}`)),
    check("key", () => apiKey(home, settings)),
    check("terminal", () => {
      const detail = `TERM=${env.TERM ?? ""} COLORTERM=${env.COLORTERM ?? ""}`;
      return env.TERM && env.TERM !== "dumb"
        ? ok(detail)
        : warning(detail + t(": only -p will work.", "：只能使用 -p。"));
    }),
    check("git", () =>
      isOnPath("git", env)
        ? ok(t("found", "已找到"))
        : warning(t("Not found. Checkpoints do not need it.", "未找到。检查点不依赖 git。")),
    ),
    ...servers.map(([name, { command = "" }]) =>
      check(`mcp ${name}`, () =>
        !command || command.includes("${") || isOnPath(command, env)
          ? ok(t("Configured. /mcp connects to it.", "已配置，可用 /mcp 连接。"))
          : warning(t(`${command} was not found.`, `找不到 ${command}。`)),
      ),
    ),
  ];
}

export function pluginChecks(plugins: readonly PluginStatus[]): Check[] {
  const loaded = plugins.filter(({ state }) => state === "loaded").length;
  const notable = plugins.filter(({ origin, state }) => origin !== "bundled" || state !== "loaded");
  return [
    { id: "plugins", ...ok(t(`${loaded} loaded`, `已加载 ${loaded} 个`)) },
    ...notable.map(
      (plugin): Check => ({
        id: `plugin ${plugin.name}`,
        status: plugin.state === "failed" ? "error" : plugin.state === "untrusted" ? "warning" : "ok",
        detail: [pluginState(plugin).text, plugin.path, plugin.error].filter(Boolean).join("\n"),
      }),
    ),
  ];
}

const MARKS = {
  ok: { text: "✓ ", tone: "success" },
  warning: { text: "! ", tone: "warning" },
  error: { text: "✗ ", tone: "error" },
} as const;

export function reportLines(checks: readonly Check[]): RichLine[] {
  const names: Record<string, string> = {
    version: t("Version", "版本"),
    data: t("Data folder", "数据目录"),
    search: t("Search", "搜索"),
    settings: t("Settings", "设置"),
    trust: t("Trust", "信任"),
    endpoint: t("Endpoint", "端点"),
    key: t("API key", "API 密钥"),
    terminal: t("Terminal", "终端"),
    keys: t("Key bindings", "按键绑定"),
    theme: t("Theme", "主题"),
    plugins: t("Plugins", "插件"),
    plugin: t("Plugin", "插件"),
    mcp: "MCP",
  };
  return checks.flatMap(({ id, status, detail }) => {
    const [first = "", ...rest] = detail.split("\n");
    const name = id.replace(/^\w+/, (word) => names[word] ?? word);
    return [[MARKS[status], { text: name + t(": ", "："), bold: true }, first], ...rest.map((line) => `    ${line}`)];
  });
}
