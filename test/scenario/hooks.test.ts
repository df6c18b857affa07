import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { App } from "../../src/plugin.ts";
import { call } from "../support/api-server.ts";
import { testRuntime } from "../support/runtime.ts";

const withPlugin = (setup: (app: App) => unknown, options = {}) =>
  testRuntime({ plugins: [{ name: "probe", setup: (app) => void setup(app) }], ...options });

const fail = () => {
  throw new Error("oops");
};

it.each(["permission", "toolInput", "shellSpawn"] as const)("refuses the call when a %s tap fails", async (hook) => {
  const { api, runner, folder, notices } = await withPlugin((app) => app.hooks[hook].tap(fail));
  api.reply(call("Bash", { command: "touch made" }));
  await runner.prompt("go");
  expect(api.last.results).toEqual([{ isError: true, text: expect.stringContaining('"probe"') }]);
  expect(existsSync(join(folder, "made"))).toBe(false);
  expect(notices).toEqual([`Plugin probe failed in ${hook}: oops`]);
});

it("skips and names any other tap that throws or never settles", async () => {
  const { runner, notices } = await withPlugin((app) => {
    app.hooks.promptSubmit.tap(fail);
    app.hooks.turnStart.tap(() => new Promise(() => undefined), { timeoutMs: 5 });
  });
  expect((await runner.prompt("go")).ended).toBe("done");
  expect(notices).toEqual([
    expect.stringContaining("promptSubmit: oops"),
    expect.stringContaining("turnStart: no answer"),
  ]);
});

it("lets a plugin tighten a verdict and never loosen one", async () => {
  const { api, runner } = await withPlugin(
    (app) =>
      app.hooks.permission.tap((asked) => ({
        ...asked,
        verdict: { decision: asked.tool.name === "Read" ? "deny" : "allow", reason: "Probe says so." },
      })),
    { files: { a: "a" }, settings: { permissions: {} } },
  );
  api.reply({
    tools: [
      { name: "Read", input: { file_path: "a" } },
      { name: "Bash", input: { command: "rm a" } },
    ],
  });
  expect((await runner.prompt("go")).denials.map(({ tool }) => tool)).toEqual(["Read", "Bash"]);
});

it("runs taps by stage, and keeps the agent working while beforeStop answers", async () => {
  const { api, runner } = await withPlugin((app) => {
    app.hooks.systemPrompt.tap((text) => `${text} second`);
    app.hooks.systemPrompt.tap((text) => `${text} first`, { stage: -1 });
    app.hooks.beforeStop.tap(({ repeats }) => (repeats < 2 ? "The tests are red." : undefined));
  });
  expect((await runner.prompt("go")).requests).toBe(3);
  expect(api.last.system).toMatch(/first second$/);
});

it("has plugin state follow rewinds and forks", async () => {
  const { runner } = await testRuntime();
  await runner.prompt("one");
  runner.setState("count", 1);
  await runner.prompt("two");
  runner.setState("count", 2);
  expect((await runner.fork()).getState("count")).toBe(2);
  await runner.timeline.apply(await runner.timeline.planUndo());
  expect(runner.getState("count")).toBe(1);
});
