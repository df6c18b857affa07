import { writeTranscript } from "../data/claude-code.ts";
import { Writer } from "../data/turns.ts";
import type { Scenario } from "../scenario.ts";

export const projects: Scenario = {
  name: "projects",
  method: "One data folder with many projects, each imported from Claude Code with one session of 10 turns.",
  unit: "projects",
  size: 50,
  async run(bench, size) {
    const [project, source, writer] = [await bench.project(), bench.folder(), new Writer(5)];
    for (let n = 0; n < size; n++) writeTranscript(source, bench.folder(), writer.turns(`p${n}`, 10));
    await bench.command("`import`", project, ["import", "claude-code", source], new RegExp(`^${size} imported`, "m"));
    await bench.launches("First launch in another folder", project, [], "❯", 1);
    await bench.commands("`sessions --all`", project, ["sessions", "--all"], /\S/);
    await bench.commands("`sessions --all --search`", project, ["sessions", "--all", "--search", "end-p7-1"], /p7/);
    await bench.commands("`gc`", project, ["gc"], /Freed/);
  },
};
