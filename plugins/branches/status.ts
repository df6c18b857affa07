import { basename } from "node:path";
import { type RichLine, type Scope, t } from "timeloom/plugin";

/** Where a session works, unless that is the launch's project, and how far the making of its folder has come. */
export function folderStatus({ timeline, workspace }: Scope, projectRoot: string): RichLine | undefined {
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
  const inProject = !timeline.folder && `${workspace}/`.startsWith(`${projectRoot}/`);
  // The status line has room only for the end of the path. /folder gives all of it.
  return inProject ? undefined : [{ text: `…/${basename(workspace)}`, tone: "muted" }];
}
