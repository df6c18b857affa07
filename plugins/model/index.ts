import { askForKey, definePlugin, Keys, t, UserError } from "timeloom/plugin";

export default definePlugin({
  name: "model",
  setup(app): void {
    app.addCommand({
      id: "model",
      title: { en: "Choose the model of this session", zh: "选择本会话的模型" },
      usage: "[name]",
      immediate: true,
      run: async (name, scope) => (await import("./pickers.ts")).chooseModel(name.trim(), scope),
    });
    app.addCommand({
      id: "effort",
      title: { en: "Choose how hard the model thinks", zh: "选择模型的思考强度" },
      usage: "[level]",
      immediate: true,
      run: async (level, scope) => (await import("./pickers.ts")).chooseEffort(level.trim(), scope),
    });
    app.addCommand({
      id: "login",
      title: { en: "Store an API key", zh: "保存 API 密钥" },
      run: async (_args, { ui }) => {
        if (!ui) throw new UserError(t("Run `timeloom auth login` instead.", "请改用 `timeloom auth login`。"));
        await askForKey(ui, new Keys(app));
      },
    });
    app.addCommand({
      id: "logout",
      title: { en: "Remove the stored API key", zh: "删除已保存的 API 密钥" },
      run: () => new Keys(app).remove(),
    });
  },
});
