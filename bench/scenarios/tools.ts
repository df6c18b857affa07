import assert from "node:assert/strict";
import { basename } from "node:path";
import { call } from "../../test/support/api-server.ts";
import { writeFiles } from "../../test/support/write-files.ts";
import { ROUNDS } from "../bench.ts";
import { spread } from "../data/tree.ts";
import { Writer } from "../data/turns.ts";
import type { Scenario } from "../scenario.ts";

const SECRETS = [
  ...[".env", ".env.*", "./secrets/**", "**/credentials*", "id_rsa*"],
  ...["**/*.pem", "**/*.key", "**/*.p12", "~/.ssh/**", "~/.aws/**"],
];

export const search: Scenario = {
  name: "search",
  method: `A whole turn with one search of the project, under ${SECRETS.length} rules that deny reading secrets.`,
  unit: "files",
  size: "tree",
  async run(bench, size) {
    const project = await bench.project({ permissions: { deny: SECRETS.map((path) => `Read(${path})`) } });
    const [neighbour = ""] = spread(bench.tree.copyTo(project.folder, size), 1);
    const wanted = `${neighbour.slice(0, -basename(neighbour).length)}needle-found.txt`;
    writeFiles(project.folder, { [wanted]: "针线盒\n", "needle-found.pem": "针线盒\n" });
    const screen = await bench.launch(project);
    await screen.timeTurn("First turn");
    await screen.waitUntilGone(/snapshot/);
    const searches = { Glob: { pattern: "**/needle-found.*" }, Grep: { pattern: "针线盒" } };
    for (let round = 0; round < ROUNDS; round++) {
      for (const [tool, input] of Object.entries(searches)) {
        await screen.timeTurn(tool, call(tool, input));
        assert.equal(project.api.last.results[0]?.text, wanted);
      }
    }
  },
};

export const longFile: Scenario = {
  name: "long-file",
  method: "A command changes every tenth line of one file, whose lines mix English and Chinese.",
  unit: "lines",
  size: 2000,
  async run(bench, size) {
    const project = await bench.project();
    const writer = new Writer(6);
    const lines = Array.from({ length: size }, (_, n) => (n % 5 === 4 ? "" : `${writer.sentence()} ${n}`));
    writeFiles(project.folder, { "long.md": lines.map((line, n) => `${n % 10 ? "" : "mark0 "}${line}\n`).join("") });
    const screen = await bench.launch(project);
    for (let round = 1; round <= ROUNDS; round++) {
      const command = `sed 's/^mark${round - 1}/mark${round}/' long.md > next.md && mv next.md long.md`;
      const shown = `+ mark${round}`;
      await screen.timeTurn("Turn that runs the command", call("Bash", { command }));
      await screen.timeKeys("Esc Esc to the menu, with its diff", ["escape", "escape"], shown);
      screen.press("escape");
      await screen.waitUntilGone(shown);
      await screen.timeSubmit("/diff", "/diff", shown);
      assert(screen.text.includes(`long.md +${size / 10} -${size / 10}`));
      await screen.time("Search it for what is not there", () => screen.type("/§"), "no match");
      screen.press("escape");
      await screen.waitUntilGone("no match");
      screen.press("escape");
      await screen.waitUntilGone(shown);
    }
    await screen.quit();
    await bench.commands("`diff`", project, ["diff", "1"], new RegExp(`^\\+mark${ROUNDS}`, "m"));
  },
};
