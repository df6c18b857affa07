import {
  type App,
  type CommandOutput,
  type PluginStatus,
  pluginState,
  plural,
  type RichLine,
  type Scope,
  t,
  UserError,
} from "timeloom/plugin";

export async function reloadPlugins({ plugins, sessions }: App): Promise<string> {
  // Between unloading and loading there are no tools, and no plugin's safety checks.
  if (sessions.opened.some(({ status }) => status === "running" || status === "waiting")) {
    throw new UserError(
      t("Plugins cannot be reloaded while a session is working.", "有会话正在运行，暂时无法重新加载插件。"),
      t("Run /reload when it has finished.", "请在它结束后运行 /reload。"),
    );
  }
  await plugins.reload();
  const loaded = plugins.list().filter(({ state }) => state === "loaded").length;
  const failed = plugins.list().filter(({ state }) => state === "failed").length;
  const summary = t(`Reloaded ${plural(loaded, "plugin")}.`, `已重新加载 ${loaded} 个插件。`);
  return failed > 0
    ? summary + t(` ${failed} failed: see /plugins.`, `另有 ${failed} 个加载失败，详见 /plugins。`)
    : summary;
}

function details(plugin: PluginStatus): RichLine[] {
  return [
    [{ text: plugin.name, tone: "heading" }],
    [pluginState(plugin)],
    plugin.path ?? "",
    ...(plugin.error?.split("\n") ?? []).map((text): RichLine => [{ text, tone: "error" }]),
  ];
}

export async function showPlugins(app: App, { ui }: Scope): Promise<CommandOutput> {
  if (!ui) return app.plugins.list().map((plugin): RichLine => [`${plugin.name}  `, pluginState(plugin)]);
  const reload = async (): Promise<void> => {
    ui.notify(await reloadPlugins(app));
    ui.refresh();
  };
  await ui.browse<PluginStatus>({
    id: "plugins",
    title: { en: "Plugins", zh: "插件" },
    rows: () =>
      app.plugins
        .list()
        .sort((a, b) => Number(a.origin === "bundled") - Number(b.origin === "bundled"))
        .map((plugin) => ({
          id: plugin.path ?? plugin.name,
          value: plugin,
          label: plugin.name,
          detail: [pluginState(plugin)],
        })),
    preview: details,
    actions: [
      {
        id: "toggle",
        title: { en: "Enable or disable", zh: "启用或停用" },
        keys: "space",
        // Without this plugin there would be no /plugins to bring it back with.
        when: ({ name, state }) => name !== "settings" && state !== "untrusted",
        async run({ name, state }) {
          await app.settings.set(["plugins", name, "enabled"], state === "disabled");
          await reload();
        },
      },
      { id: "reload", title: { en: "Reload", zh: "重新加载" }, keys: "r", run: reload },
    ],
  });
  return undefined;
}
