import { ROUNDS } from "../bench.ts";
import { Edits } from "../data/edits.ts";
import { spread } from "../data/tree.ts";
import type { Scenario } from "../scenario.ts";

export const branches: Scenario = {
  name: "branches",
  method: "A branch with its own folder changes 10 files, and is merged home. Its first turn waits for the folder.",
  unit: "files",
  size: "tree",
  async run(bench, size) {
    const project = await bench.project();
    const edits = new Edits(bench, spread(bench.tree.copyTo(project.folder, size), 10));
    const screen = await bench.launch(project, ["--name", "main"]);
    await screen.timeTurn("First turn, with the first snapshot", edits.call("first"));
    for (let round = 0; round < ROUNDS; round++) {
      const name = `side${round}`;
      await screen.timeSubmit("Split, to the new pane's input", `/branch ${name} --split`, /❯.*❯/);
      await screen.timeEcho("Keystroke while its folder fills", 3);
      await screen.timeTurn("Its first turn", edits.call(name));
      edits.check(project.folder, name, false);
      screen.press("prefix", "x");
      await screen.waitUntilGone(/❯.*❯/);
      await screen.timeSubmit("/compare", `/compare ${name}`, /Compare:.*││ +\d+ /s);
      await screen.timeKeys("Merge, preview", ["m"], "10 of 10 ticked");
      await screen.timeKeys("Merge, apply", ["enter"], `Merged “${name}”`);
      edits.check(project.folder, name, true);
    }
    await screen.quit();

    const mark = `side${ROUNDS - 1}`;
    for (let round = 0; round < ROUNDS; round++) {
      await project.json(["undo", "--session", "main", "--json"]);
      edits.check(project.folder, mark, false);
      await bench.command("`diff` of two branches", project, ["diff", "main", mark], new RegExp(`\\+// ${mark}`));
      await bench.command("`merge`", project, ["merge", mark, "--session", "main"], /Merged/);
      edits.check(project.folder, mark, true);
    }
  },
};
