import {
  type CommandOutput,
  contextOf,
  editSummary,
  formatAge,
  oneLine,
  type Scope,
  summaryOf,
  t,
  UsageError,
  UserError,
} from "timeloom/plugin";

export async function summaryCommand(args: string, scope: Scope): Promise<CommandOutput> {
  const parsed = /^(?:(edit)(?:\s+(.+))?)?$/s.exec(args.trim());
  if (!parsed) throw new UsageError(t("Usage: /summary [edit [text]]", "用法：/summary [edit [新摘要]]"));
  const [, edit, given] = parsed;
  const summaries = contextOf(scope.session.live).items.flatMap(({ node }) => {
    const text = node.kind === "compaction" ? summaryOf(node) : undefined;
    return node.kind === "compaction" && text !== undefined ? [{ node, text }] : [];
  });
  const last = summaries.at(-1);
  if (!last) {
    throw new UserError(
      t("This conversation has no summary.", "当前对话还没有摘要。"),
      t("/compact writes one.", "可用 /compact 生成。"),
    );
  }
  if (!edit) return { markdown: summaries.map(({ text }) => text).join("\n\n---\n\n") };

  const { ui } = scope;
  const choices = summaries.map((value) => ({ value, label: oneLine(value.text), detail: formatAge(value.node.at) }));
  const chosen =
    ui && choices.length > 1 ? await ui.select({ title: t("Which summary?", "哪一份摘要？"), choices }) : last;
  if (!chosen) return undefined;
  if (!ui && given === undefined)
    throw new UsageError(t("Usage: /summary edit <text>", "用法：/summary edit <新摘要>"));
  const text =
    given ?? (await ui?.input({ title: t("Edit the summary", "编辑摘要"), initial: chosen.text, multiline: true }));
  if (text === undefined || text.trim() === chosen.text) return undefined;
  editSummary(scope, chosen.node, text);
  return t("The summary is changed. /undo takes that back.", "摘要已修改。/undo 可撤销。");
}
