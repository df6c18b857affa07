import {
  type Choice,
  type CommandOutput,
  confirmMove,
  moveProblems,
  moveSummary,
  type Plan,
  type Scope,
  sessionLabel,
  splitArguments,
  t,
} from "timeloom/plugin";
import { findBranch, type Member, memberOf, timelineOf } from "./family.ts";
import { relativeChoices } from "./pick.ts";

/** Previews and applies the changes of `source` in the folder of `scope`. With a screen it reports by itself. */
export async function mergeBranch(scope: Scope, source: Member, paths?: readonly string[]): Promise<CommandOutput> {
  const { ui } = scope;
  const planning = (signal?: AbortSignal): Promise<Plan> =>
    scope.timeline.planMerge(timelineOf(scope, source), { paths, signal });
  const plan = await (ui ? ui.progress(t("Comparing the branches", "正在比较分支"), planning) : planning());
  if (plan.files.length === 0) {
    const nothing = t(
      `“${sessionLabel(source)}” has nothing new to merge.`,
      `“${sessionLabel(source)}”没有可合并的新改动。`,
    );
    return [nothing, ...plan.warnings].join("\n");
  }
  const result = await confirmMove(scope, plan, { quiet: !ui });
  return ui || !result ? undefined : [moveSummary(result), ...moveProblems(result)].join("\n");
}

/** Merges in the pane of the branch that receives the files, which is opened beside `scope` if need be. */
export async function mergeInto(
  scope: Scope,
  target: Member,
  source: Member,
  paths?: readonly string[],
): Promise<void> {
  const receiver = target.id === scope.id ? scope : await scope.sessions.open(target.id);
  if (receiver !== scope) scope.ui?.open(receiver, "right");
  const message = await mergeBranch(receiver, source, paths);
  if (typeof message === "string") receiver.notify(message);
}

export async function mergeCommand(args: string, scope: Scope): Promise<CommandOutput> {
  const [reference, ...paths] = splitArguments(args);
  if (reference) return mergeBranch(scope, findBranch(scope, reference), paths.length > 0 ? paths : undefined);
  const here = sessionLabel(memberOf(scope));
  const others = relativeChoices(scope, "/merge <branch> [path…]");
  const choices = [
    ...others
      .filter(({ value }) => value.id === scope.session.header.parent?.session)
      .map((other) => ({ other, home: true })),
    ...others.map((other) => ({ other, home: false })),
  ].map(({ other: { value: branch, detail }, home }): Choice<{ branch: Member; home: boolean }> => {
    const [from, into] = home ? [here, sessionLabel(branch)] : [sessionLabel(branch), here];
    return { value: { branch, home }, label: [from, { text: t(" into ", " 合并到 "), tone: "muted" }, into], detail };
  });
  const chosen = await scope.ui?.select({ title: t("Merge", "合并"), choices });
  if (!chosen?.home) return chosen && mergeBranch(scope, chosen.branch);
  await mergeInto(scope, chosen.branch, memberOf(scope));
  return undefined;
}
