import { definePlugin, textOf } from "timeloom/plugin";

/** A compaction strategy that costs nothing: it keeps what you asked, and drops the rest. */
export default definePlugin({
  name: "prompts-only",
  setup(app) {
    app.addCompactor({
      name: "prompts-only",
      compact({ messages }) {
        const asked = messages.filter(({ role }) => role === "user").map(({ content }) => textOf(content));
        return `So far the user has asked:\n\n${asked.filter(Boolean).join("\n\n")}`;
      },
    });
  },
});
