import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { ExecOptions } from "../shell/types.ts";
import type { SnapshotRules } from "../snapshot/types.ts";
import { Timeline } from "../timeline/timeline.ts";
import type { BranchFolder } from "../workspace/branch-folder.ts";
import type { Runner } from "./runner.ts";

/** A runner's timeline, connected to its hooks, its shell and its user. */
export function timelineFor(runner: Runner, rules: Partial<SnapshotRules>): Timeline {
  const { session, hooks, runtime } = runner;
  const timeline = new Timeline({
    session,
    store: runtime.store,
    dataDir: runtime.project.dataDir,
    rules,
    isBusy: () => runner.busy,
    hooks: {
      beforeMove: (plan) => hooks.beforeMove.call(plan, runner),
      moved: (result) => hooks.moved.call(result, runner),
      checkpoint: (point) => hooks.checkpoint.call(point, runner),
    },
    branchSetup: () => {
      const { copy, setup } = runner.settings.current.branches;
      return { copy, setup: setup ? (cwd, signal) => runSetup(runner, setup, { cwd, signal }) : undefined };
    },
  });
  timeline.problem.subscribe((message) => runner.notify(message, "error"));
  if (!runtime.interactive) warnOfFallback(runner, timeline);
  let followed: BranchFolder | undefined;
  timeline.changed.subscribe(() => {
    runner.changed.emit();
    if (!timeline.folder || timeline.folder === followed) return;
    followed = timeline.folder;
    void announce(runner, followed);
  });
  return timeline;
}

/** Without a status line, it is said once, when it first matters. */
function warnOfFallback(runner: Runner, timeline: Timeline): void {
  const stop = runner.session.changed.subscribe((record) => {
    if (record.type !== "step" || record.entries || timeline.status.mode !== "edited") return;
    stop();
    const why =
      timeline.status.fallback === "home"
        ? t("This is a home folder.", "这是主目录。")
        : t("This folder is too large to snapshot.", "该文件夹过大，无法创建快照。");
    const so = t(
      " What Edit and Write change can be rewound, but not what commands change.",
      "Edit 和 Write 的改动可以回退，命令的改动则不能。",
    );
    runner.notify(why + so, "warning");
  });
}

async function announce(runner: Runner, folder: BranchFolder): Promise<void> {
  await folder.prepared;
  for (const problem of folder.status.problems) runner.notify(problem, "warning");
  if (folder.status.phase !== "ready") return;
  await runner.hooks.workspacePrepare.call({ folder: folder.path, source: runner.project.root }, runner);
}

async function runSetup(runner: Runner, command: string, options: ExecOptions): Promise<void> {
  const { exitCode, output } = await runner.exec(command, { ...options, maxOutput: 2000 });
  if (exitCode !== 0)
    throw new UserError(t(`\`${command}\` failed:\n${output}`, `\`${command}\` 运行失败：\n${output}`));
}
