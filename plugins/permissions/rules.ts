import { type ActiveRule, parseRule, type Row, type Scope, shownPath, t, UserError, type View } from "timeloom/plugin";

type Decision = ActiveRule["decision"];

interface Entry {
  decision: Decision;
  /** Undefined for a heading. */
  rule: ActiveRule | undefined;
}

function heading(decision: Decision): string {
  return { deny: t("Deny", "禁止"), ask: t("Ask", "询问"), allow: t("Allow", "允许") }[decision];
}

function source({ origin }: ActiveRule, scope: Scope): string {
  return origin ? shownPath(scope.project.root, origin.source) : t("this session", "本次会话");
}

export function ruleLine(rule: ActiveRule, scope: Scope): string {
  return `${heading(rule.decision)}  ${rule.text}  (${source(rule, scope)})`;
}

export async function addRule(decision: Decision, written: string, scope: Scope): Promise<string> {
  const { text } = parseRule(written);
  await scope.settings.append(["permissions", decision], [text], "local");
  const file = shownPath(scope.project.root, scope.settings.file("local"));
  return t(`Saved ${text} in ${file}.`, `已将 ${text} 保存到 ${file}。`);
}

export async function removeRule({ text, decision, origin }: ActiveRule, scope: Scope): Promise<void> {
  if (!origin) return scope.permissions.revoke(text);
  const target = (["user", "project", "local"] as const).find((each) => scope.settings.file(each) === origin.source);
  if (target) return scope.settings.remove(["permissions", decision], text, target);
  throw new UserError(
    t(
      `${text} comes from ${origin.source}, which Timeloom does not write to.`,
      `${text} 来自 ${origin.source}，Timeloom 不会修改它。`,
    ),
    t("Remove it there.", "请到该处删除。"),
  );
}

function rows(scope: Scope): Row<Entry>[] {
  const rules = scope.permissions.rules();
  return (["deny", "ask", "allow"] as const).map((decision) => {
    const children = rules
      .filter((rule) => rule.decision === decision)
      .map((rule, index) => ({
        id: `${decision}:${index}`,
        value: { decision, rule },
        label: rule.text,
        detail: source(rule, scope),
      }));
    const label = [{ text: `${heading(decision)} (${children.length})`, bold: true }];
    return { id: decision, value: { decision, rule: undefined }, label, children, open: true };
  });
}

export const permissionsView: View<Entry> = {
  id: "rules",
  title: { en: "Permissions: deny beats ask beats allow", zh: "权限：禁止优先于询问，询问优先于允许" },
  rows,
  actions: [
    {
      id: "add",
      title: { en: "Add a rule", zh: "添加规则" },
      keys: "a",
      async run({ decision }, scope): Promise<void> {
        const title = heading(decision) + t(": a rule such as Bash(npm test *)", "：输入规则，例如 Bash(npm test *)");
        const rule = await scope.ui?.input({ title });
        if (rule) scope.notify(await addRule(decision, rule, scope));
        scope.ui?.refresh();
      },
    },
    {
      id: "remove",
      title: { en: "Remove", zh: "删除" },
      keys: "d",
      async run({ rule }, scope): Promise<void> {
        if (!rule) return;
        const choices = [
          { value: false, label: t("Keep it", "保留") },
          { value: true, label: t("Remove it", "删除") },
        ];
        if (await scope.ui?.select({ title: ruleLine(rule, scope), choices })) await removeRule(rule, scope);
        scope.ui?.refresh();
      },
    },
  ],
};
