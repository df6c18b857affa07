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
  let followed: BranchFolder | undefined;
  timeline.changed.subscribe(() => {
    runner.changed.emit();
    if (!timeline.folder || timeline.folder === followed) return;
    followed = timeline.folder;
    void announce(runner, followed);
  });
  return timeline;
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
