import { existsSync } from "node:fs";
import {
  type CommandOutput,
  oneLine,
  type Scope,
  sessionLabel,
  splitArguments,
  t,
  UsageError,
  UserError,
  untilAborted,
  userShellCommand,
} from "timeloom/plugin";
import { findBranch, type Member, memberOf, timelineOf } from "./family.ts";

export async function openShell(scope: Scope, branch: Member): Promise<void> {
  // Opening a branch writes its folder again, if it was removed.
  const target = existsSync(branch.workspace) ? branch.open : await scope.sessions.open(branch.id);
  const filled = target?.timeline.folder?.ready;
  if (filled)
    await scope.ui?.progress(t("Filling the folder", "正在填充文件夹"), (signal) => untilAborted(filled, signal));
  await scope.ui?.runInTerminal(userShellCommand(), branch.workspace);
}

export async function removeFolder(scope: Scope, branch: Member): Promise<string | undefined> {
  const { ui, sessions } = scope;
  const name = sessionLabel(branch);
  if (!existsSync(branch.workspace)) return t("Its folder is already gone.", "其文件夹已不存在。");
  const parent = branch.parent && sessions.find(branch.parent)[0];
  if (timelineOf(scope, branch).formerFolders().length === 0) {
    throw new UserError(t(`“${name}” has no folder of its own.`, `“${name}”没有独立的文件夹。`));
  }
  const sharer = sessions.opened.find(({ id, workspace }) => id !== branch.id && workspace === branch.workspace);
  if (sharer) {
    const other = sessionLabel(memberOf(sharer));
    throw new UserError(
      t(`“${other}” is open in the same folder.`, `“${other}”正在同一文件夹中打开。`),
      t("Close it first.", "请先将其关闭。"),
    );
  }
  const confirmed = await ui?.select({
    title: t(`Remove the folder of “${name}”?`, `删除“${name}”的文件夹？`),
    body: [
      branch.workspace,
      t(
        "Its files are snapshotted first, and come back when the branch is opened. Ignored folders do not.",
        "其中的文件会先存入快照，再次打开该分支时即可恢复；被忽略的文件夹不在其列。",
      ),
    ],
    choices: [
      { value: true, label: t("Remove the folder", "删除文件夹") },
      { value: false, label: t("Never mind", "取消") },
    ],
  });
  if (ui && !confirmed) return undefined;
  const target = await sessions.open(branch.id);
  const removing = (): Promise<void> => target.timeline.removeFolder();
  await (ui ? ui.progress(t("Removing the folder", "正在删除文件夹"), removing) : removing());
  const message = t(`Removed the folder of “${name}”.`, `已删除“${name}”的文件夹。`);
  if (target === scope && !ui) return message;
  // A session cannot stay open without its folder, and the last pane needs another to show.
  const alone = target.ui && sessions.opened.every((other) => other === target || !other.ui);
  if (alone) target.ui?.open(parent ? await sessions.open(parent.id) : await sessions.create());
  target.ui?.close();
  await target.close();
  return message;
}

function describeFolder({ workspace, timeline }: Scope): string {
  const { problems = [], leftOut = [] } = timeline.folder?.status ?? {};
  const missing = leftOut.length > 0 ? [t("Not copied: ", "未复制：") + oneLine(leftOut.join(", "))] : [];
  return [workspace, ...problems, ...missing].join("\n");
}

export async function folderCommand(args: string, scope: Scope): Promise<CommandOutput> {
  const [action, reference, ...extra] = splitArguments(args);
  if (action === undefined) return describeFolder(scope);
  if (action !== "remove" || extra.length > 0) {
    throw new UsageError(t("Usage: /folder [remove [branch]]", "用法：/folder [remove [分支]]"));
  }
  return removeFolder(scope, reference ? findBranch(scope, reference) : memberOf(scope));
}
