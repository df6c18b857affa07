import { basename } from "node:path";
import { type RichLine, type Scope, t } from "timeloom/plugin";

/** Where a branch's own folder is, and how far its making has come. */
export function folderStatus({ timeline, workspace, session }: Scope): RichLine | undefined {
  if (!timeline.folder && !session.meta.workspace && !session.header.parent) return undefined;
  const { phase = "ready", done = 0, total = 0, problems = [] } = timeline.folder?.status ?? {};
  const working = {
    files: t(`writing files ${done}/${total}`, `正在写入文件 ${done}/${total}`),
    dependencies: t(`copying dependencies: ${done} files`, `正在复制依赖：${done} 个文件`),
    setup: t("running the set-up command", "正在运行初始化命令"),
    ready: undefined,
    failed: undefined,
  }[phase];
  if (working) return [{ text: working, tone: "accent" }];
  if (problems.length > 0)
    return [{ text: t("! folder incomplete: /folder", "! 文件夹不完整：/folder"), tone: "warning" }];
  // The status line has room only for the end of the path. /folder gives all of it.
  return timeline.formerFolders().length > 0 ? [{ text: `…/${basename(workspace)}`, tone: "muted" }] : undefined;
}
