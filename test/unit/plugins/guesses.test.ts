import { expect, it } from "vitest";
import { call } from "../../support/api-server.ts";
import { tempFolder } from "../../support/folders.ts";
import { testRuntime } from "../../support/runtime.ts";

const plugin = (setup: string) => `export default { name: "mine", setup(app) { ${setup} } };`;
const withSetup = (setup: string) =>
  testRuntime({ home: tempFolder({ "plugins/mine.js": plugin(setup) }), interactive: true });
const TOOL = 'description: "", inputSchema: { type: "object" }, effect: "read", run: () => "text"';

it.each([
  [`app.addTool({ ${TOOL}, name: "not fine" })`, /"name" is missing or not valid.*Write: addTool/s],
  [`app.addTool({ ${TOOL}, name: "A", inputSchema: { type: "object", properties: { 名字: {} } } })`, /properties.名字/],
  ['app.addCommand({ name: "hi", run() {} })', /"id" is missing.*run\(args, scope\)/s],
  ['app.addCommand("hi", () => {})', /takes one object/],
  ['app.addCompactor({ name: "a", run() {} })', /"compact" is missing/],
  ['app.addRetentionPolicy({ name: "a", keep() {} })', /"review" is missing/],
  ['app.ui.bindKey({ key: "alt+o", command: "hi" })', /"keys" is missing/],
  ['app.ui.addStatusItem({ id: "a", text: "hi" })', /"render" is missing/],
  ['app.ui.addView({ id: "a", title: "A", render() {} })', /"rows" is missing/],
  ["app.ui.addPanel({})", /addPanel is not a function.*addView/s],
  ["app.hooks.afterTurn.tap(() => {})", /turnEnd/],
  ['app.hooks.turnEnd.tap("mine", () => {})', /no name/],
])("%s fails the plugin, and says what is expected", async (setup, message) => {
  const { notices, runtime } = await withSetup(`app.addTool({ ${TOOL}, name: "Fine" }); ${setup}`);
  expect(notices.join()).toMatch(message);
  expect(runtime.tools.has("Fine")).toBe(false);
});

it("says what a command, a status item and a panel must return", async () => {
  const { runner, runtime, api, notices } = await withSetup(`
    app.addTool({ ${TOOL}, name: "Fine" });
    app.addCommand({ id: "odd", title: "", run: () => ({ text: "hi" }) });
    app.addCommand({ id: "go", title: "", run: (args, scope) => scope.prompt(args) });
    app.ui.addStatusItem({ id: "odd", render: () => 5 });
    app.ui.addView({ id: "odd", title: "", rows: () => ["a"] });`);
  await expect(runner.command("odd")).rejects.toThrow("must return string");
  api.reply(call("Fine", {}), "Done.");
  expect(await runner.command("go", "use it")).toBeUndefined();
  expect(runtime.hooks.statusItems.items.at(-1)?.render(runner)).toBeUndefined();
  await expect.poll(() => notices.join()).toContain("odd: render() must return string");
  const rows = await runtime.hooks.views.items.at(-1)?.rows(runner, { text: "", signal: new AbortController().signal });
  const first = rows && Symbol.asyncIterator in rows ? rows[Symbol.asyncIterator]().next() : undefined;
  await expect(first).rejects.toThrow("label: string");
});
