import { type RichLine, type StatusItem, t } from "timeloom/plugin";

/** Says nothing while checkpoints cover the whole folder. */
export const snapshotStatus: StatusItem = {
  id: "snapshots",
  render({ timeline }): RichLine | undefined {
    const { phase, mode, fallback, done, total } = timeline.status;
    if (phase === "failed") return [{ text: t("checkpoints failed", "检查点失败"), tone: "error" }];
    if (mode === "edited") {
      const why = fallback === "home" ? t("home folder", "主目录") : t("huge folder", "文件夹过大");
      return [{ text: t(`${why}: only edits rewind`, `${why}：仅编辑可回退`), tone: "warning" }];
    }
    if (phase === "ready") return undefined;
    const progress = phase === "reading" && total > 0 ? ` ${Math.floor((100 * done) / total)}%` : "…";
    return timeline.waiting
      ? [{ text: t("command waits for snapshot", "命令正在等待快照") + progress, tone: "warning" }]
      : [{ text: t("snapshot", "快照") + progress, tone: "muted" }];
  },
};
