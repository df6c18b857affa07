import { definePlugin } from "timeloom/plugin";

export default definePlugin({
  name: "shell-hooks",
  async setup(app) {
    app.addCommand({
      id: "hooks",
      title: { en: "List the shell hooks", zh: "查看 shell 钩子" },
      immediate: true,
      run: async () => (await import("./list.ts")).listHooks(app.settings),
    });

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
