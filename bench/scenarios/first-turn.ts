import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { call, type Reply } from "../../test/support/api-server.ts";
import { writeFiles } from "../../test/support/write-files.ts";
import { Writer } from "../data/turns.ts";
import type { Scenario } from "../scenario.ts";

const THINKING_MS = 600;
const LAUNCHES = 5;

export const firstTurn: Scenario = {
  name: "first-turn",
  method:
    `The first turn of a launch, when its code is still cold. The model takes ${THINKING_MS} ms over each reply, ` +
    "and a row starts when that reply is sent.",
  unit: "blocks of Markdown",
  size: 5,
  async run(bench, blocks) {
    const project = await bench.project();
    const writer = new Writer(9);
    for (let round = 0; round < LAUNCHES; round++) {
      writeFiles(project.folder, { "notes.txt": "draft\n" });
      const text = Array.from({ length: blocks }, writer.block).join("\n\n");
      const replies: [string, Reply][] = [
        ["Command, to the next request", call("Bash", { command: "echo more >> notes.txt" })],
        ["Read, to the next request", call("Read", { file_path: "notes.txt" })],
        [
          "Edit, to the next request",
          call("Edit", { file_path: "notes.txt", old_string: "draft", new_string: "定稿" }),
        ],
        ["Reply, to the screen", { text: `${text}\n\n**全部**完成。` }],
      ];
      const sent: number[] = [];
      project.api.reply(
        ...replies.map(([, reply]) => async () => {
          await delay(THINKING_MS);
          sent.push(performance.now());
          return reply;
        }),
      );
      const screen = await bench.launch(project);
      await delay(THINKING_MS);
      screen.submit("Finish the notes.");
      await screen.waitFor("全部完成。");
      const ends = [...project.api.requests.slice(1 - replies.length).map(({ at }) => at), screen.arrivedAt];
      for (const [n, [measure]] of replies.entries()) bench.results.add(measure, Number(ends[n]) - Number(sent[n]));
      assert.equal(readFileSync(join(project.folder, "notes.txt"), "utf8"), "定稿\nmore\n");
      await screen.waitUntilGone("running");
      assert.equal(await screen.quit(), 0);
    }
  },
};
