import { askTrust, definePlugin, doctorReport, t } from "timeloom/plugin";

export default definePlugin({
  name: "settings",
  setup(app) {
    app.addCommand({
      id: "config",
      title: { en: "Show or change settings", zh: "查看或修改设置" },
      aliases: ["settings"],
      usage: "[key [value]]",
      immediate: true,
      takesKeys: true,
      run: async (args, scope) => (await import("./config.ts")).runConfig(args, scope),
    });
    app.addCommand({
      id: "plugins",
      title: { en: "Show, enable and disable plugins", zh: "查看、启用或停用插件" },
      aliases: ["plugin"],
      run: async (_, scope) => (await import("./plugins.ts")).showPlugins(app, scope),
    });
    app.addCommand({
      id: "reload",
      title: { en: "Reload plugins, skills and settings", zh: "重新加载插件、技能和设置" },
      run: async () => (await import("./plugins.ts")).reloadPlugins(app),
    });
    app.addCommand({
      id: "trust",
      title: { en: "Review what this project asks you to trust", zh: "查看此项目需要信任的内容" },
      async run(_, { ui, settings }) {
        settings.reload();
        if (settings.trust.pending.length === 0) return t("Nothing waits for trust.", "没有待信任的内容。");
        if (!ui) return t("Run `timeloom config trust`.", "请运行 `timeloom config trust`。");
        return (await askTrust(settings, ui)) ? (await import("./plugins.ts")).reloadPlugins(app) : undefined;
      },
    });
    app.addCommand({
      id: "add-dir",
      title: { en: "Count a folder as part of this project's workspace", zh: "把某个文件夹算作此项目工作区的一部分" },
      usage: "<folder>",
      immediate: true,
      run: async (args, scope) => (await import("./add-dir.ts")).addDir(args, scope),
    });
    app.addCommand({
      id: "doctor",
      title: { en: "Check the installation", zh: "检查安装与配置" },
      immediate: true,
      run: () => doctorReport(app),
    });
    app.addCommand({
      id: "status",
      title: { en: "Show this session's state", zh: "查看当前会话的状态" },
      immediate: true,
      run: async (_, scope) => (await import("./status.ts")).statusPage(app, scope),
    });

    let waiting = JSON.stringify(app.settings.trust.pending);
    const announceNewGrants = (): void => {
      const { pending } = app.settings.trust;
      const known = waiting;
      waiting = JSON.stringify(pending);
      const fresh = pending.find((grant) => !known.includes(JSON.stringify(grant)));
      if (!fresh) return;
      const { file } = fresh;
      app.notify(
        t(`${file} changed. The change waits for /trust.`, `${file} 已更改，需用 /trust 确认后才会生效。`),
        "warning",
      );
    };
    app.onDispose(app.settings.changed.subscribe(announceNewGrants));
  },
});
