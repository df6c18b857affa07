import { definePlugin } from "timeloom/plugin";
import { chatKeys } from "./chat.ts";
import { listKeys } from "./lists.ts";
import { paneKeys } from "./panes.ts";

export default definePlugin({
  name: "keys",
  setup(app) {
    if (app.ui) app.hooks.keybindings.tap((bound) => [...bound, ...chatKeys, ...listKeys, ...paneKeys]);
  },
});
