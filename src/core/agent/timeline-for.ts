import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { SnapshotRules } from "../snapshot/types.ts";
import { Timeline } from "../timeline/timeline.ts";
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
      return { copy, setup: setup ? (folder) => runSetup(runner, setup, folder) : undefined };
    },
  });
  timeline.problem.subscribe((message) => runner.notify(message, "error"));
  timeline.changed.subscribe(() => runner.changed.emit());
  return timeline;
}

async function runSetup(runner: Runner, command: string, cwd: string): Promise<void> {
  const { exitCode, output } = await runner.exec(command, { cwd, maxOutput: 2000 });
  if (exitCode !== 0)
    throw new UserError(t(`\`${command}\` failed:\n${output}`, `\`${command}\` 运行失败：\n${output}`));
}
