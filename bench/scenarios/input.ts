import assert from "node:assert/strict";
import { basename } from "node:path";
import { writeFiles } from "../../test/support/write-files.ts";
import { ROUNDS } from "../bench.ts";
import { spread } from "../data/tree.ts";
import { Writer } from "../data/turns.ts";
import type { Scenario } from "../scenario.ts";

export const completion: Scenario = {
  name: "completion",
  method: "From the last key to the list that offers the file or command. The first @ also lists the project.",
  unit: "files",
  size: "tree",
  async run(bench, size) {
    const project = await bench.project();
    const neighbours = spread(bench.tree.copyTo(project.folder, size), 6);
    const files = neighbours.map((path, n) => `${path.slice(0, -basename(path).length)}needle${n}-found.txt`);
    writeFiles(project.folder, Object.fromEntries(files.map((path) => [path, ""])));
    const screen = await bench.launch(project);
    await screen.timeEcho("Keystroke during the first snapshot", 5);
    await screen.waitUntilGone(/snapshot/);
    for (let round = 0; round < files.length; round++) {
      await screen.time(
        round === 0 ? "@, first time" : "@",
        () => screen.type(`@needle${round}`),
        `needle${round}-found`,
      );
      screen.press("ctrl+u");
      await screen.waitUntilGone("needle");
      await screen.time("/", () => screen.type("/expo"), "Export the conversation");
      screen.press("ctrl+u");
      await screen.waitUntilGone("/expo");
    }
    for (let round = 0; round < ROUNDS; round++) {
      await screen.timeKeys("Palette", ["ctrl+p"], "Type to filter");
      screen.press("escape");
      await screen.waitUntilGone("Type to filter");
    }
  },
};

export const paste: Scenario = {
  name: "paste",
  method: "A bracketed paste of mixed text, which must reach the API exactly.",
  unit: "KB",
  size: 100,
  async run(bench, size) {
    const writer = new Writer(5);
    let pasted = "";
    for (let bytes = 0; bytes < size * 1024;) {
      const block = `${writer.block()}\n`;
      pasted += block;
      bytes += Buffer.byteLength(block);
    }
    for (let round = 0; round < ROUNDS; round++) {
      const project = await bench.project();
      const screen = await bench.launch(project);
      await screen.time("Paste", () => screen.paste(pasted), "[Pasted");
      await screen.timeEcho("Keystroke after it", 5);
      await screen.timeKeys("Send it, to the reply", ["enter"], "Done.");
      assert(project.api.last.prompt.includes(pasted.trim()));
      await screen.time("Paste it again", () => screen.paste(pasted), "❯ [Pasted");
      await screen.timeKeys("Unfold it", ["alt+e"], (text) => !text.includes("❯ [Pasted"));
      await screen.timeEcho("Keystroke in the unfolded text", 5);
      await screen.end();
    }
  },
};
