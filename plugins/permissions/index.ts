import { type CommandOutput, definePlugin, type Scope, t, UsageError } from "timeloom/plugin";
import { addRule, permissionsView, removeRule, ruleLine } from "./rules.ts";

const USAGE = "[allow|ask|deny|remove <rule>]";

async function run(args: string, scope: Scope): Promise<CommandOutput> {
  const [, verb = "", rule = ""] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
  if (rule && (verb === "allow" || verb === "ask" || verb === "deny")) return addRule(verb, rule, scope);
  if (rule && verb === "remove") {
    const matching = scope.permissions.rules().filter(({ text }) => text === rule);
    if (matching.length === 0) throw new UsageError(t(`There is no rule ${rule}.`, `没有规则 ${rule}。`));
    for (const each of matching) await removeRule(each, scope);
    return t(`Removed ${rule}.`, `已删除 ${rule}。`);
  }
  if (verb) throw new UsageError(`${t("Usage:", "用法：")} /permissions ${USAGE}`);
  if (scope.ui) return scope.ui.browse(permissionsView.id).then(() => undefined);
  const { mode } = scope.permissions;
  return [t(`Mode: ${mode}`, `模式：${mode}`), ...scope.permissions.rules().map((each) => ruleLine(each, scope))];
}

export default definePlugin({
  name: "permissions",
  setup(app) {
    const title = { en: "Show or change permission rules", zh: "查看或修改权限规则" };
    app.addCommand({ id: "permissions", aliases: ["allowed-tools"], title, usage: USAGE, immediate: true, run });
    app.ui?.addView(permissionsView);
  },
});
