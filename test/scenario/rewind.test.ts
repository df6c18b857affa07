import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "timeloom/plugin";
import { expect, test } from "vitest";
import { call } from "../support/api-server.ts";
import { testRuntime } from "../support/runtime.ts";

const write = (path: string) => call("Write", { file_path: path, content: `${path}\n` });

test("a rewind to the second call of one reply keeps the first, and the next request is valid", async () => {
  const { api, runner, folder } = await testRuntime();
  api.reply({ tools: ["a.txt", "b.txt"].flatMap((path) => write(path).tools ?? []) }, "Both written.", "Fine.");
  await runner.prompt("write two");
  await runner.timeline.settle();
  const steps = () => runner.timeline.points().flatMap((point) => (point.kind === "prompt" ? point.steps : []));
  await runner.command("rewind", steps()[1]?.id);
  expect([readdirSync(folder), steps().length]).toEqual([["a.txt"], 1]);
  expect((await runner.prompt("go on")).ended).toBe("done");
  expect(api.last.text).toContain("were not run");
});

test("plugin state, such as the todo list, goes back with the conversation", async () => {
  const { api, runner } = await testRuntime();
  api.reply("One.", "Two.");
  await runner.prompt("one");
  runner.setState("counter", 1);
  await runner.prompt("two");
  runner.setState("counter", 2);
  await runner.command("undo");
  expect(runner.getState("counter")).toBe(1);
  await runner.command("redo");
  expect(runner.getState("counter")).toBe(2);
});

test("a subagent's changes go with the prompt that started it", async () => {
  const { api, runner, folder } = await testRuntime();
  api.when("make the file", call("Bash", { command: "echo sub > sub.txt" }), "Made.");
  api.reply(call("Agent", { description: "helper", prompt: "make the file" }), "Delegated.");
  await runner.prompt("delegate");
  expect(readdirSync(folder)).toEqual(["sub.txt"]);
  await runner.command("undo");
  expect(readdirSync(folder)).toEqual([]);
});

test("/checkpoint, /diff, /history and /rewind work without a screen", async () => {
  const { api, runner, folder } = await testRuntime();
  api.reply(write("a.txt"), "Done.", call("Bash", { command: "echo more >> a.txt" }), "Done.");
  await runner.prompt("create");
  await runner.command("checkpoint", "测试 通过");
  await runner.prompt("append");
  expect(await runner.command("diff", "测试 通过")).toEqual({ diff: expect.stringContaining(" a.txt\n+more\n") });
  expect(await runner.command("history", "a.txt")).toEqual([
    expect.stringContaining("2 append"),
    expect.stringContaining("1 create"),
  ]);
  await runner.command("rewind", "测试 通过");
  expect(readFileSync(join(folder, "a.txt"), "utf8")).toBe("a.txt\n");
});

test("where only edited files are tracked, they rewind, and the command that cannot is named", async () => {
  const huge = {
    name: "huge",
    setup: (app) => void app.hooks.snapshotRules.tap((rules) => ({ ...rules, maxFiles: 1 })),
  } satisfies Plugin;
  const { api, runner, folder } = await testRuntime({ files: { 1: "", 2: "", 3: "" }, plugins: [huge] });
  api.reply(write("edited.txt"), call("Bash", { command: "touch ran.txt" }), "Done.");
  await runner.prompt("work");
  expect(runner.timeline.status).toMatchObject({ mode: "edited", fallback: "huge" });
  expect(await runner.command("undo")).toContain("Ran without a checkpoint, so its changes stay: Bash touch ran.txt");
  expect(readdirSync(folder)).toEqual(["1", "2", "3", "ran.txt"]);
});
