import assert from "node:assert/strict";
import { type Bench, type Project, ROUNDS } from "../bench.ts";
import { storeSessions } from "../data/sessions.ts";
import { Writer } from "../data/turns.ts";
import type { Scenario } from "../scenario.ts";
import { COLUMNS, ROWS, type Screen } from "../screen.ts";

const RESUME = ["--resume", "long"];

async function timeReading(screen: Screen, end: string): Promise<void> {
  const conversation = (): string => screen.lines.map((line) => line.split("││")[1]).join("\n");
  const timeChange = (measure: string, key: string): Promise<void> => {
    let before = "";
    const act = (): void => {
      before = conversation();
      screen.press(key);
    };
    return screen.time(measure, act, () => conversation() !== before);
  };
  for (let page = 0; page < 15; page++) await timeChange("Page up", "pageup");
  for (let round = 0; round < ROUNDS; round++) {
    await screen.timeKeys("Scroll to the start", ["ctrl+home"], "end-long-1.");
    await screen.timeKeys("Scroll to the end", ["ctrl+end"], end);
    await timeChange("Expand or fold every call", "ctrl+o");
    for (const columns of [COLUMNS - 30 - round, COLUMNS]) {
      const drawn = (text: string): boolean =>
        text.includes(end) && /[╮┐]$/.test(screen.lines[0]?.slice(columns - 9) ?? "");
      const act = (): void => {
        screen.xterm.clear();
        screen.resize(columns, ROWS);
      };
      await screen.time("Resize", act, drawn);
    }
  }
  for (let round = 1; round <= ROUNDS; round++) {
    const measure = round === 1 ? "Find a text near the start, first time" : "Find it later";
    await screen.timeSubmit(measure, `/find end-long-${round}.`, /message 1\/1/);
    screen.press("escape", "ctrl+end");
    await screen.waitFor((text) => text.includes(end) && text.includes("❯"));
  }
}

/** Times Enter to the request's arrival, and checks that the whole conversation is in it. */
async function timeRequest(bench: Bench, { api }: Project, screen: Screen, measure: string): Promise<void> {
  await screen.timeTurn(`${measure}, whole turn with the API's checks`);
  bench.results.add(`${measure}, Enter to request`, api.last.at - screen.actedAt);
  assert(api.last.text.includes("ask-long-1:"));
}

export const transcript: Scenario = {
  name: "transcript",
  method: "One long session that was never compacted. The model writes its summary at once.",
  unit: "turns",
  size: 200,
  async run(bench, size) {
    const project = await bench.project();
    await storeSessions(project, [{ name: "long", turns: new Writer(4).turns("long", size) }]);
    const end = `end-long-${size}.`;
    const exported = new RegExp(`ask-long-1:.*${end}`, "s");
    await bench.commands("`export`", project, ["export"], exported);
    await bench.commands("`export --json`", project, ["export", "--json"], exported);
    await bench.launches("Resume", project, RESUME, end);
    const reader = await bench.launch(project, RESUME, end);
    await timeReading(reader, end);
    await reader.quit();

    const screen = await bench.launch(project, RESUME, end);
    await timeRequest(bench, project, screen, "First prompt");
    for (let round = 0; round < ROUNDS; round++) await timeRequest(bench, project, screen, "Later prompt");
    await screen.timeSubmit("/context", "/context", "By kind");
    screen.press("escape");
    await screen.waitFor("❯");
    for (let round = 0; round < 5; round++) {
      await screen.timeSubmit("Fork, shared folder", `/branch fork${round}`, new RegExp(`[╭┌]─.{0,4}fork${round}`));
    }
    project.api.reply("The gist.");
    await screen.timeSubmit("/compact", "/compact", "▸ Compacted");
    await screen.quit();

    await bench.commands(
      "`-p --fork-session /cost`",
      project,
      [...RESUME, "--fork-session", "-p", "/cost"],
      /no request yet/,
    );
    await bench.command("`-p --resume`", project, [...RESUME, "-p", "hello"], /Done/);
    project.api.reply("The gist.");
    await bench.command("`-p /compact`", project, [...RESUME, "-p", "/compact"], /Compacted/);
  },
};
