import { confirmMove, moveSummary, oneLine, type Scope, t, type View } from "timeloom/plugin";
import { type Attempt, isOver, type Race } from "./race.ts";
import { scoreDetail, scoreLabel } from "./scores.ts";

/** Unless `preview`, only a conflict or a warning asks anything. /undo takes the merge back. */
async function merge(race: Race, { branch }: Attempt, scope: Scope, preview: boolean): Promise<void> {
  const open = scope.sessions.opened.find(({ id }) => id === branch.id);
  const plan = await scope.timeline.planMerge(open?.timeline ?? scope.timeline.of(scope.sessions.read(branch.id)));
  if (plan.files.length === 0) return scope.notify(t("It has nothing new to merge.", "没有可合并的新改动。"));
  if (preview || plan.warnings.length > 0 || plan.files.some(({ conflict }) => conflict)) {
    if (!(await confirmMove(scope, plan))) return;
  } else {
    const result = await scope.timeline.apply(plan);
    scope.notify(moveSummary(result) + t(" /undo takes it back.", "可用 /undo 撤销。"), "success");
  }
  for (const attempt of race.attempts.filter(isOver)) {
    if (attempt.branch.status !== "running" && attempt.branch.status !== "waiting") attempt.branch.ui?.close();
  }
}

export function scoreboard(race: Race): View<Attempt> {
  return {
    id: "race",
    title: `${t("Race: ", "竞赛：")}${oneLine(race.prompt, 80)}`,
    inPane: true,
    rows: () =>
      race.attempts.map((attempt) => ({
        id: attempt.branch.id,
        value: attempt,
        label: scoreLabel(race, attempt),
        detail: scoreDetail(attempt),
        current: attempt === race.winner,
      })),
    actions: [
      {
        id: "diff",
        keys: "enter",
        title: { en: "Show the attempt's changes", zh: "查看此尝试的改动" },
        short: { en: "diff", zh: "差异" },
        when: isOver,
        run: async ({ branch, changes }, scope) =>
          scope.ui?.show(branch.name, { diff: await scope.timeline.unifiedDiff(changes) }),
      },
      {
        id: "mergeWinner",
        keys: "w",
        title: { en: "Merge the winner", zh: "合并胜出者" },
        short: { en: "merge winner", zh: "合并胜出者" },
        leaves: true,
        when: () => race.winner !== undefined,
        run: (_, scope) => race.winner && merge(race, race.winner, scope, false),
      },
      {
        id: "merge",
        keys: "m",
        title: { en: "Preview and merge this attempt", zh: "预览并合并此尝试" },
        short: { en: "merge this", zh: "合并此项" },
        leaves: true,
        when: isOver,
        run: (attempt, scope) => merge(race, attempt, scope, true),
      },
      {
        id: "output",
        keys: "c",
        title: { en: "Show the check's output, or the error", zh: "查看检查输出或错误" },
        short: { en: "output", zh: "输出" },
        when: ({ check, phase }) => check !== undefined || phase === "failed",
        run: ({ branch, check, text }, scope) => scope.ui?.show(branch.name, [check?.output ?? text]),
      },
      {
        id: "open",
        keys: "o",
        title: { en: "Go to the attempt's pane", zh: "转到此尝试的窗格" },
        short: { en: "pane", zh: "窗格" },
        run: async ({ branch }, scope) => scope.ui?.open(await scope.sessions.open(branch.id), "below"),
      },
      {
        id: "stop",
        keys: "x",
        title: { en: "Stop the attempt", zh: "停止此尝试" },
        short: { en: "stop", zh: "停止" },
        when: (attempt) => !isOver(attempt),
        run: ({ stop }) => stop.abort(),
      },
    ],
  };
}
