import { definePlugin, type SettingsStore } from "timeloom/plugin";

/** The warnings that were given. Trusting a project sets the plugins up again, and must not repeat them. */
const warnings = new WeakMap<SettingsStore, Set<string>>();

export default definePlugin({
  name: "shell-hooks",
  async setup(app) {
    app.addCommand({
      id: "hooks",
      title: { en: "List the shell hooks", zh: "查看 shell 钩子" },
      immediate: true,
      run: async () => (await import("./list.ts")).listHooks(app.settings),
    });

    const told = warnings.getOrInsertComputed(app.settings, () => new Set<string>());
    const tellSkipped = async (): Promise<void> => {
      const { settings, sessions } = app;
      if (settings.skippedHooks.length === 0 || settings.current.disableAllHooks || sessions.opened.length === 0)
        return;
      for (const notice of (await import("./list.ts")).skippedNotices(settings)) {
        if (!told.has(notice)) app.notify(notice, "warning");
        told.add(notice);
      }
    };
    app.hooks.sessionOpen.tap(tellSkipped);
    app.onDispose(app.settings.changed.subscribe(tellSkipped));

    let tapped: Promise<void> | undefined;
    // Most users have no hooks, and pay nothing for them.
    const tapIfNeeded = (): Promise<void> | undefined => {
      if (Object.keys(app.settings.current.hooks).length > 0) {
        tapped ??= import("./events.ts").then(({ tapEvents }) => tapEvents(app));
      }
      return tapped;
    };
    app.onDispose(app.settings.changed.subscribe(tapIfNeeded));
    await tapIfNeeded();
  },
});
