import { type App, activeProfile, formatCost, Keys, type RichLine, type Scope, t, version } from "timeloom/plugin";

const LABEL_CELLS = 20;

export function statusPage({ home, plugins }: App, scope: Scope): RichLine[] {
  const { settings, session } = scope;
  const key = new Keys({ home, settings }).source();
  const none = t("none", "无");
  const stored = key?.in === "keychain" ? t("system keychain", "系统钥匙串") : t("owner-only file", "仅本人可读的文件");
  const added = plugins.list().filter(({ origin, state }) => origin !== "bundled" && state === "loaded");
  const rows: [string, string[]][] = [
    [t("Version", "版本"), [version]],
    [t("Session", "会话"), [`${scope.id} ${scope.name}`.trim()]],
    [t("Workspace", "工作区"), [scope.workspace]],
    [t("Checkpoints", "检查点"), [String(scope.timeline.points().length), ...snapshotState(scope)]],
    [t("Model", "模型"), [`${scope.provider.describe(scope.model).id} ${scope.effort ?? ""}`.trim()]],
    [t("Endpoint", "端点"), [endpointOrigin(scope)]],
    [t("API key", "API 密钥"), key ? [key.in === "environment" ? key.variable : stored] : []],
    [t("Permission mode", "权限模式"), [scope.permissions.mode]],
    [t("Cost", "费用"), [formatCost(session.cost)]],
    [
      t("Settings files", "设置文件"),
      settings.origins([]).flatMap(({ source }) => (source.startsWith("/") ? [source] : [])),
    ],
    [t("Waiting for /trust", "等待 /trust"), [...new Set(settings.trust.pending.map(({ file }) => file))]],
    [t("Added plugins", "附加插件"), added.map(({ name }) => name)],
    [t("MCP servers", "MCP 服务器"), Object.keys(settings.current.mcpServers)],
  ];
  // A Chinese character takes two cells.
  const label = (name: string): string => name.padEnd(LABEL_CELLS - (name.match(/\p{Script=Han}/gu)?.length ?? 0));
  return rows.map(([name, values]) => [{ text: label(name), tone: "muted" }, values.join(", ") || none]);
}

function snapshotState({ timeline: { status } }: Scope): string[] {
  const { error, mode, uncapturedCount: count } = status;
  return [
    error,
    mode === "edited" && t("only edited files are captured", "仅记录编辑过的文件"),
    count > 0 && t(`${count} not captured`, `${count} 项未记录`),
  ].filter((text) => typeof text === "string");
}

function endpointOrigin({ settings }: Scope): string {
  const address = activeProfile(settings.current)?.baseUrl ?? settings.env.ANTHROPIC_BASE_URL ?? "";
  return URL.canParse(address) ? new URL(address).origin : "Anthropic";
}
