import { type Bench, type Project, ROUNDS } from "../bench.ts";
import { Edits } from "../data/edits.ts";
import { storeSessions } from "../data/sessions.ts";
import { spread } from "../data/tree.ts";
import { Writer } from "../data/turns.ts";
import type { Scenario } from "../scenario.ts";

const FEW_FILES = 10;

/** Plays turns that make the edits, and takes each back in every way. `earlier` counts the session's prompts. */
async function timeMoves(bench: Bench, project: Project, edits: Edits, earlier = 0): Promise<void> {
  const screen = await bench.launch(project, earlier > 0 ? ["--continue"] : []);
  const ticked = /\d of \d+ ticked/;
  await screen.timeTurn("First turn that runs a command", edits.call("first"));
  let mark = "";
  for (let round = 0; round < ROUNDS; round++) {
    mark = `mark${round}`;
    const shown = new RegExp(`\\+ ?// ${mark}`);
    await screen.timeTurn("Later turn that runs a command", edits.call(mark));
    await screen.timeKeys("Esc Esc to the menu, with its diff", ["escape", "escape"], shown);
    screen.press("enter");
    await screen.waitFor("Restore code and conversation");
    await screen.timeKeys("Rewind, preview", ["enter"], ticked);
    await screen.timeKeys("Rewind, apply", ["enter"], "❯ Do turn");
    edits.check(project.folder, mark, false);
    await screen.clear();
    await screen.timeSubmit("/redo, preview", "/redo", ticked);
    await screen.timeKeys("/redo, apply", ["enter"], new RegExp(`Finished turn \\d+-${round + 2}\\.`));
    edits.check(project.folder, mark, true);
    await screen.timeSubmit("/diff", "/diff", shown);
    screen.press("escape");
    await screen.waitFor("❯");
    await screen.timeSubmit("/checkpoint", `/checkpoint b${round}`, new RegExp(`Bookmark.*b${round}`));
  }
  await screen.quit();

  const last = String(earlier + ROUNDS + 1);
  await bench.commands("`checkpoints`", project, ["checkpoints"], /Do turn/);
  await bench.commands("`diff`", project, ["diff", last], new RegExp(`\\+.*// ${mark}`));
  const moves = { "`rewind`": ["rewind", last], "`undo`": ["undo"], "`-p /undo`": ["-c", "-p", "/undo"] };
  for (const [measure, args] of Object.entries(moves)) {
    await bench.command(measure, project, args, /\S/);
    edits.check(project.folder, mark, false);
    await bench.command("`redo`", project, ["redo"], /\S/);
    edits.check(project.folder, mark, true);
  }
}

export const rewind: Scenario = {
  name: "rewind",
  method: `A command changes ${FEW_FILES} files while the project grows. The first turn waits for the first snapshot.`,
  unit: "files",
  size: "tree",
  async run(bench, size) {
    const project = await bench.project();
    await timeMoves(bench, project, new Edits(bench, spread(bench.tree.copyTo(project.folder, size), FEW_FILES)));
  },
};

export const changes: Scenario = {
  name: "changes",
  method: "The same moves while the number of changed files grows, in a project of twice that many.",
  unit: "changed",
  size: 100,
  async run(bench, size) {
    const project = await bench.project();
    await timeMoves(bench, project, new Edits(bench, spread(bench.tree.copyTo(project.folder, 2 * size), size)));
  },
};

export const history: Scenario = {
  name: "history",
  method: `The same moves, of ${FEW_FILES} files, at the end of a long session in which every fourth turn wrote a file.`,
  unit: "turns",
  size: 200,
  async run(bench, size) {
    const project = await bench.project();
    const files = spread(bench.tree.copyTo(project.folder, 200), FEW_FILES);
    await storeSessions(project, [{ name: "long", turns: new Writer(1).turns("long", size) }]);
    await timeMoves(bench, project, new Edits(bench, files), size);
  },
};
