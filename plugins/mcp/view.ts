import { type CommandOutput, plural, type RichLine, type Scope, serverTarget, t } from "timeloom/plugin";
import type { Server } from "./server.ts";
import type { Servers } from "./servers.ts";

function stateOf({ state, tools }: Server): { text: string; tone: "success" | "muted" | "error" } {
  if (state === "connecting") return { text: t("connecting", "连接中"), tone: "muted" };
  if (state === "failed") return { text: t("failed", "失败"), tone: "error" };
  return { text: t(`connected, ${plural(tools.length, "tool")}`, `已连接，${tools.length} 个工具`), tone: "success" };
}

function details({ name, error, tools }: Server, { settings }: Scope): RichLine[] {
  return [
    [{ text: serverTarget(settings, name), tone: "muted" }],
    ...(error?.split("\n") ?? []).map((text): RichLine => [{ text, tone: "error" }]),
    ...tools.map(({ name }) => `  ${name}`),
  ];
}

export async function showServers(servers: Servers, scope: Scope): Promise<CommandOutput> {
  if (!scope.ui) {
    await servers.briefWait();
    return servers.all.flatMap((server): RichLine[] => [
      [`${server.name}: `, stateOf(server)],
      ...details(server, scope),
    ]);
  }
  await scope.ui.browse<Server>({
    id: "mcp",
    title: { en: "MCP servers", zh: "MCP 服务器" },
    empty: { en: "Every server is disabled in the settings.", zh: "所有服务器都已在设置中停用。" },
    rows: () =>
      servers.all.map((server) => ({ id: server.name, value: server, label: server.name, detail: [stateOf(server)] })),
    preview: details,
    actions: [
      { id: "reconnect", title: { en: "Reconnect", zh: "重新连接" }, keys: "r", run: (server) => server.reconnect() },
    ],
  });
  return undefined;
}
