import { definePlugin } from "timeloom/plugin";

export default definePlugin({
  name: "compact-summary",
  setup(app): void {
    app.addCompactor({
      name: "summary",
      compact: async (range, scope) => (await import("./summarize.ts")).summarize(range, scope),
    });
  },
});
