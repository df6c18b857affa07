import { definePlugin, t } from "timeloom/plugin";
import type { Servers } from "./servers.ts";

/** Lets the first frame be drawn before the client library is loaded. */
const START_DELAY_MS = 150;

export default definePlugin({
  name: "mcp",
  setup(app) {
    let servers: Promise<Servers> | undefined;
    let timer: NodeJS.Timeout | undefined;

    const wanted = (): boolean => servers !== undefined || Object.keys(app.settings.current.mcpServers).length > 0;

    async function start(): Promise<Servers> {
      servers ??= import("./servers.ts").then(({ Servers }) => new Servers(app));
      const started = await servers;
      started.follow();
      return started;
    }

    // Without a screen they wait for a prompt, since most subcommands never send one.
    function startSoon(): void {
      clearTimeout(timer);
      if (app.ui && app.sessions.opened.length > 0 && wanted()) timer = setTimeout(start, START_DELAY_MS).unref();
    }

    startSoon();
    app.hooks.sessionOpen.tap(startSoon);
    const unsubscribe = app.settings.changed.subscribe(startSoon);
    app.hooks.turnStart.tap(() => (wanted() ? start().then((started) => started.briefWait()) : undefined));
    app.onDispose(async () => {
      clearTimeout(timer);
      unsubscribe();
      await (await servers)?.close();
    });

    app.addCommand({
      id: "mcp",
      title: { en: "Show MCP servers", zh: "查看 MCP 服务器" },
      immediate: true,
      async run(_, scope) {
        if (Object.keys(app.settings.current.mcpServers).length > 0) {
          return (await import("./view.ts")).showServers(await start(), scope);
        }
        if (app.settings.trust.pending.some(({ key }) => key.startsWith("mcpServers."))) {
          return t(
            "This project's MCP servers are not trusted yet: see /trust.",
            "此项目的 MCP 服务器尚未被信任，请使用 /trust。",
          );
        }
        return t(
          "No MCP servers. Add one with `timeloom mcp add` or in .mcp.json. `timeloom mcp import` copies Claude Code's.",
          "没有 MCP 服务器。可用 `timeloom mcp add` 或在 .mcp.json 中添加；`timeloom mcp import` 可复制 Claude Code 的服务器。",
        );
      },
    });
  },
});
