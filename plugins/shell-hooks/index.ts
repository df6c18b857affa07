import { definePlugin } from "timeloom/plugin";

export default definePlugin({
  name: "shell-hooks",
  async setup(app) {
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
