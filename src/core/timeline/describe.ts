import { oneLine } from "../format.ts";
import { plural, t } from "../i18n.ts";
import type { RichLine } from "../plugins/ui-api.ts";
import type { ConflictCause, DiffStat, Doubt, MoveResult, Point } from "./types.ts";

// How points and moves are put into words, on the screen and by the subcommands.

export function fileCount(files: number): string {
  return t(plural(files, "file"), `${files} 个文件`);
}

/** Such as "3 files +12 -3". */
export function statLine({ files, added, removed }: DiffStat, { withFiles = true } = {}): Exclude<RichLine, string> {
  const counts = [
    ...(added > 0 ? [{ text: ` +${added}`, tone: "added" as const }] : []),
    ...(removed > 0 ? [{ text: ` -${removed}`, tone: "removed" as const }] : []),
  ];
  if (files === 0) return [];
  return withFiles || counts.length === 0 ? [fileCount(files), ...counts] : counts;
}

export function pointName(point: Point): string {
  switch (point.kind) {
    case "prompt":
      return `${point.number} ${point.title}`;
    case "step":
      return `${point.tool} ${point.title}`;
    case "bookmark":
      return t(`bookmark: ${point.title}`, `书签：${point.title}`);
    case "merge":
      return t(`merge: ${point.title}`, `合并：${point.title}`);
    case "tip":
      return t(`abandoned: ${point.title}`, `已离开的路径：${point.title}`);
  }
}

export function causeText(cause: ConflictCause): string {
  return {
    lines: t("the same lines were changed elsewhere", "相同的行在别处也被修改过"),
    whole: t("it was changed or deleted elsewhere", "该文件在别处被修改或删除过"),
    blocked: t("another file or folder is in the way", "被其他文件或文件夹占用"),
    onlyCopy: t(
      "it was moved here from a place that is not captured, and may be the only copy",
      "它是从未记录的位置移来的，可能是唯一的副本",
    ),
    uncertain: t("it is unclear who changed it", "无法确定是谁修改的"),
    uncaptured: t("its present content is not captured", "其当前内容未被记录"),
  }[cause];
}

export function doubtText(doubt: Doubt): string {
  return {
    overlap: t("another session ran a command then", "当时另一会话也在运行命令"),
    movedIn: t("moved here, perhaps the only copy", "从别处移来，可能是唯一的副本"),
    crash: t("captured late, after a failure", "故障之后才记录"),
    background: t("changed beside a background command", "后台命令运行期间被修改"),
    idle: t("changed beside a background command", "后台命令运行期间被修改"),
  }[doubt];
}

/** One line on what a move did. */
export function moveSummary(result: MoveResult): string {
  const { kind, written, deleted, conversation } = result;
  const title = oneLine(result.title, 40);
  const what = {
    rewind: t(`Rewound to checkpoint “${title}”`, `已回退到检查点“${title}”`),
    undo: t(`Undid “${title}”`, `已撤销“${title}”`),
    redo: t(`Redid “${title}”`, `已重做“${title}”`),
    merge: t(`Merged “${title}”`, `已合并“${title}”`),
    return: t("Brought this branch's files back", "已取回该分支的文件"),
    fork: t("Forked", "已创建分支"),
  }[kind];
  const parts = [
    ...(written.length > 0 ? [t(`${fileCount(written.length)} written`, `写入 ${fileCount(written.length)}`)] : []),
    ...(deleted.length > 0 ? [t(`${fileCount(deleted.length)} deleted`, `删除 ${fileCount(deleted.length)}`)] : []),
    ...(written.length + deleted.length === 0 ? [t("no files changed", "文件未改动")] : []),
    ...(conversation ? [t("conversation restored", "对话已恢复")] : []),
  ];
  return t(`${what}: ${parts.join(", ")}.`, `${what}：${parts.join("，")}。`);
}

function finishHint(kind: MoveResult["kind"]): string {
  if (kind === "merge") {
    return t("Once that is fixed, merge again to finish, or undo.", "排除原因后，再次合并即可完成，也可以撤销。");
  }
  return kind === "redo"
    ? t("Once that is fixed, undo and redo again to finish.", "排除原因后，先撤销再重做即可完成。")
    : t(
        "Redo rolls this back. To finish it, fix the cause, redo, and go back again.",
        "重做可取消本次操作。如需完成，请排除原因，先重做，再回退一次。",
      );
}

/** A line for each thing that a move left undone. */
export function moveProblems({ kind, conflicts, failed, warnings }: MoveResult): string[] {
  return [
    ...conflicts.map(({ path, markers }) =>
      markers
        ? t(`Conflict, marked in the file: ${path}`, `冲突，已在文件中标出：${path}`)
        : t(`Conflict, left as it is: ${path}`, `冲突，保持原样：${path}`),
    ),
    ...failed.map(({ path, message }) => t(`Could not write ${path}: ${message}`, `无法写入 ${path}：${message}`)),
    ...(failed.length > 0 ? [finishHint(kind)] : []),
    ...warnings,
  ];
}
