import { writeTranscript } from "../data/claude-code.ts";
import { Writer } from "../data/turns.ts";
import type { Scenario } from "../scenario.ts";

const SHORT = 10;

export const importing: Scenario = {
  name: "import",
  method: `Claude Code transcripts with file history: the turns as one session, and as sessions of ${SHORT} in 5 projects.`,
  unit: "turns",
  size: 500,
  async run(bench, size) {
    const writer = new Writer(3);
    for (const [shape, count] of Object.entries({ "one session": 1, "many sessions": size / SHORT })) {
      const [project, source] = [await bench.project(), bench.folder()];
      const folders = Array.from({ length: 5 }, () => bench.folder());
      for (let n = 0; n < count; n++) {
        writeTranscript(source, folders[n % folders.length] ?? "", writer.turns(`s${n}`, size / count));
      }
      const args = ["import", "claude-code", source];
      await bench.command(`\`import\`, ${shape}`, project, args, new RegExp(`^${count} imported`, "m"));
      await bench.command(`\`import\` again, ${shape}`, project, args, new RegExp(` ${count} unchanged`));
    }
  },
};
