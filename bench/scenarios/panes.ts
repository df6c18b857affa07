import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { hold } from "../../test/support/api-server.ts";
import { Writer } from "../data/turns.ts";
import type { Scenario } from "../scenario.ts";

const PANES = 8;
const STREAM_SECONDS = 5;
const IDLE_MS = 2000;
const KEYS = 40;

function count(text: string, part: string): number {
  return text.split(part).length - 1;
}

export const panes: Scenario = {
  name: "panes",
  method:
    `${PANES} branches with folders of their own, of 200 files, each streaming Markdown in deltas of 8 characters. ` +
    "Memory is the resident size of all processes, after a turn in each pane. CPU is the share of one core.",
  unit: "deltas/s a pane",
  size: 10,
  async run(bench, rate) {
    const { results } = bench;
    const project = await bench.project();
    bench.tree.copyTo(project.folder, 200);
    const screen = await bench.launch(project);
    await screen.timeTurn("First turn");
    const alone = screen.usage().megabytes;
    for (let open = 2; open <= PANES; open++) {
      await screen.timeKeys("Split", ["prefix", "%"], (text) => count(text, "❯") === open);
      screen.submit("hello");
      await screen.waitFor("Done.");
      await project.api.request(open);
    }
    await screen.waitUntilGone("running");
    await screen.timeEcho("Keystroke, idle", KEYS);
    results.add("Memory, one pane", alone, { unit: "MB" });
    results.add("Memory, each extra pane", (screen.usage().megabytes - alone) / (PANES - 1), {
      unit: "MB",
      atMost: 15,
    });

    const timeCpu = async (measure: string, work: () => Promise<void>): Promise<void> => {
      const [start, before] = [performance.now(), screen.usage().cpuMs];
      await work();
      results.add(measure, (100 * (screen.usage().cpuMs - before)) / (performance.now() - start), { unit: "%" });
    };
    await delay(IDLE_MS);
    await timeCpu("CPU, idle", () => delay(IDLE_MS));

    const writer = new Writer(6);
    const replies = Array.from({ length: PANES }, () => {
      const text = Array.from({ length: rate }, writer.block).join("\n\n");
      return hold({ text: text.match(/.{1,8}/gsu)?.slice(0, rate * STREAM_SECONDS), pace: 1000 / rate });
    });
    project.api.reply(...replies);
    screen.type("stream");
    screen.press("prefix", "a");
    const { at } = await project.api.request(2 * PANES);
    await delay(500);
    await timeCpu("CPU, all streaming", () => screen.timeEcho("Keystroke, all streaming", KEYS));
    assert(performance.now() - at < STREAM_SECONDS * 1000, "The streams ended before the keystrokes did.");
    results.ratio("Keystroke, streaming ÷ idle", "Keystroke, all streaming", "Keystroke, idle", { atMost: 2 });
    for (const reply of replies) reply.release();
  },
};
