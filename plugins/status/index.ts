import { definePlugin, formatCost, type PermissionMode, type RichLine, type Scope, t } from "timeloom/plugin";

/** The modes that skip every question are never reached by a stray key. */
const CYCLE: readonly PermissionMode[] = ["default", "acceptEdits", "plan"];

function modeStatus({ permissions }: Scope): RichLine | undefined {
  switch (permissions.mode) {
    case "default":
      return undefined;
    case "acceptEdits":
      return [{ text: t("accept edits", "自动接受编辑"), tone: "success" }];
    case "plan":
      return [{ text: t("plan mode", "计划模式"), tone: "accent" }];
    case "dontAsk":
      return [{ text: t("don't ask", "不询问"), tone: "warning" }];
    case "bypassPermissions":
      return [{ text: t("bypass permissions", "跳过权限检查"), tone: "error", bold: true }];
  }
}

export default definePlugin({
  name: "status",
  setup(app) {
    if (!app.ui) return;
    // First, since a narrow pane leaves out the items that come last.
    app.hooks.statusItems.tap((items) => [
      { id: "mode", render: modeStatus },
      { id: "model", render: ({ model, effort }) => [model.replace(/^claude-/, ""), effort ? ` ${effort}` : ""] },
      ...items,
      { id: "cost", render: ({ session }) => (session.cost > 0 ? formatCost(session.cost) : undefined) },
    ]);

    const startedBypassing = new WeakSet<Scope>();
    app.addCommand({
      id: "mode.next",
      title: { en: "Switch to the next permission mode", zh: "切换到下一个权限模式" },
      short: { en: "mode", zh: "模式" },
      immediate: true,
      run(_, scope): void {
        const { permissions } = scope;
        if (permissions.mode === "bypassPermissions") startedBypassing.add(scope);
        const modes = startedBypassing.has(scope) ? [...CYCLE, "bypassPermissions" as const] : CYCLE;
        permissions.mode = modes[modes.indexOf(permissions.mode) + 1] ?? "default";
      },
    });
    app.ui.bindKey({ keys: "shift+tab", command: "mode.next", context: "chat", hint: 45 });
  },
});
