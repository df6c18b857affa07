import { definePlugin } from "timeloom/plugin";
import { editTool, readTool, writeTool } from "./tools.ts";

const MAY_NAME_A_FILE = /@|\.(png|jpe?g|gif|webp)\b/i;

export default definePlugin({
  name: "files",
  setup(app) {
    app.addTool(readTool);
    app.addTool(writeTool);
    app.addTool(editTool);
    app.hooks.promptSubmit.tap(async (draft, scope) => {
      if (!draft.typed || !MAY_NAME_A_FILE.test(draft.text)) return undefined;
      const { attachments } = await import("./attachments.ts");
      return { ...draft, content: [...draft.content, ...(await attachments(draft.text, scope))] };
    });
  },
});
