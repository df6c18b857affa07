import assert from "node:assert/strict";
import { writeFiles } from "../../test/support/write-files.ts";
import { ROUNDS } from "../bench.ts";
import type { Scenario } from "../scenario.ts";

function source(name: string): string {
  return `import { definePlugin } from "timeloom/plugin";

let prompts: number = 0;

export default definePlugin({
  name: "${name}",
  setup(app) {
    app.hooks.promptSubmit.tap(() => void prompts++);
    app.addCommand({ id: "${name}", title: "Count prompts", run: (): string => \`${name} saw \${prompts}\` });
    app.ui?.addStatusItem({ id: "${name}", render: () => (prompts > 99 ? "many prompts" : undefined) });
  },
});
`;
}

export const plugins: Scenario = {
  name: "plugins",
  method: "TypeScript plugins in the user's folder, each with a hook, a command and a status item.",
  unit: "plugins",
  size: 2,
  async run(bench, size) {
    const project = await bench.project();
    const names = Array.from({ length: size }, (_, n) => `count${n}`);
    writeFiles(project.home, Object.fromEntries(names.map((name) => [`plugins/${name}.ts`, source(name)])));
    await bench.launches("Launch that compiles them", project, [], "❯", 1);
    await bench.launches("Launch", project, [], "❯");
    await bench.launches("Launch with --no-plugins", project, ["--no-plugins"], "❯");
    const screen = await bench.launch(project);
    for (let round = 0; round < 5; round++) await screen.timeTurn("Turn");
    await screen.timeEcho("Keystroke");
    await screen.timeSubmit("A plugin's command", `/${names.at(-1)}`, `${names.at(-1)} saw 5`);
    await screen.timeSubmit("/reload", "/reload", /Reloaded/);
    assert.equal(await screen.quit(), 0);
    for (let round = 0; round < ROUNDS; round++) await bench.command("`-p`", project, ["-p", "hello"], /Done/);
  },
};
