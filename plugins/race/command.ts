import { type CommandOutput, oneLine, type Scope, type SessionUi, t, UserError } from "timeloom/plugin";
import { parseRace } from "./arguments.ts";
import { Race, type RaceOptions } from "./race.ts";
import { scoreboard } from "./scoreboard.ts";
import { scoreData, scoreText, verdict } from "./scores.ts";

/** More attempts than this get a second row of panes. */
const PANES_IN_A_ROW = 4;

const latest = new WeakMap<Scope, Race>();

/** The attempts stand side by side under the pane that started them, which keeps the focus for the scoreboard. */
function openPanes(race: Race, ui: SessionUi): void {
  const branches = race.attempts.map(({ branch }) => branch);
  const columns = branches.length > PANES_IN_A_ROW ? Math.ceil(branches.length / 2) : branches.length;
  for (const [index, branch] of branches.entries()) {
    const beside = index >= columns ? branches[index - columns] : branches[index - 1];
    (beside?.ui ?? ui).open(branch, index === 0 || index >= columns ? "below" : "right");
  }
  ui.open(race.origin);
}

export async function raceCommand(args: string, scope: Scope, options: RaceOptions): Promise<CommandOutput> {
  const { ui } = scope;
  const last = latest.get(scope);
  if (ui && last && !args.trim()) {
    await ui.browse(scoreboard(last));
    return undefined;
  }
  const request = parseRace(args);
  if (last?.over === false) {
    throw new UserError(
      t("This session's race is still on.", "该会话的竞赛仍在进行。"),
      t("/race shows its scoreboard, where attempts can be stopped.", "可用 /race 查看记分板，并在其中停止尝试。"),
    );
  }
  const race = new Race(scope, request, options);
  const enterAll = async (signal?: AbortSignal): Promise<void> => {
    for (const model of request.models) {
      signal?.throwIfAborted();
      await race.enter(model);
    }
  };
  try {
    await (ui ? ui.progress(t("Forking the attempts", "正在创建各次尝试"), enterAll) : enterAll());
  } catch (error) {
    await Promise.all(race.attempts.map(({ branch }) => branch.close()));
    throw error;
  }
  latest.set(scope, race);
  // A session that starts with a race has no prompt of its own to be named after.
  if (!scope.name) scope.sessions.update(scope.id, { title: oneLine(request.prompt, 60) });
  if (!ui) {
    await race.run();
    // `timeloom race` reads its JSON and its exit status from this.
    scope.setState("race", scoreData(race));
    return scoreText(race);
  }
  openPanes(race, ui);
  void race
    .run()
    .then(() =>
      scope.ui?.notify(
        verdict(race) + t(" /race shows the scoreboard.", "可用 /race 查看记分板。"),
        race.winner ? "success" : "warning",
      ),
    );
  await ui.browse(scoreboard(race));
  return undefined;
}
