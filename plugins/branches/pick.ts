import { type Choice, formatAge, type Scope, sessionLabel, t, UsageError, UserError } from "timeloom/plugin";
import { type Member, relatives } from "./family.ts";

/** The relatives that a command can be aimed at, when it was given no name. */
export function relativeChoices(scope: Scope, usage: string): Choice<Member>[] {
  if (!scope.ui) throw new UsageError(t("Name a branch.", "请指定分支。"), t(`Usage: ${usage}`, `用法：${usage}`));
  const found = relatives(scope).filter(({ meta }) => !meta.archived);
  if (found.length === 0) {
    throw new UserError(
      t("This session has no other branches.", "该会话还没有其他分支。"),
      t("/branch --split makes one.", "可用 /branch --split 创建。"),
    );
  }
  return found.map((member) => ({ value: member, label: sessionLabel(member), detail: formatAge(member.updatedAt) }));
}
