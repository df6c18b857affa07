import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PluginImporter } from "../../../src/core/plugins/importer.ts";
import { tempFolder, writeFiles } from "../../support/folders.ts";
import { testRuntime } from "../../support/runtime.ts";
import { settingsFixture } from "../../support/settings.ts";

const says = (name: string, expression: string, head = "") =>
  `${head}\nexport default { name: "${name}", setup(app, options) { app.addCommand({ id: "${name}", title: "", run: () => ${expression} }); } };`;

it("loads files, folders and packages in each module format, on the running API", async () => {
  const home = tempFolder({
    "plugins/中文.ts": `\uFEFF${says("typed", "plural(count, 'cat')", 'import { plural } from "timeloom/plugin";\r\nconst count: number = 2;')}`,
    "plugins/awaits.mjs": says("awaits", "text", 'const text = await Promise.resolve("late");'),
    "plugins/old.cjs": says("old", "require('timeloom/plugin').plural(1, 'cat')").replace(
      "export default",
      "module.exports =",
    ),
    "plugins/pkg/package.json": '{"type": "module", "exports": {".": {"import": "./lib/main.js"}}}',
    "plugins/pkg/lib/main.js": says("pkg", "word", 'import { word } from "dep";'),
    "plugins/pkg/node_modules/dep/index.js": 'exports.word = "dep";',
    "plugins/README.md": "Not a plugin.",
  });
  const { runner, notices } = await testRuntime({ home });
  expect(notices).toEqual([]);
  const outputs = await Promise.all(["typed", "awaits", "old", "pkg"].map((id) => runner.command(id)));
  expect(outputs).toEqual(["2 cats", "late", "1 cat", "dep"]);
});

it("keeps the compiled copies of plugins owner-only", async () => {
  const home = tempFolder({ "plugins/a.ts": says("a", "1") });
  await testRuntime({ home });
  const cache = join(home, "cache/plugins");
  expect(readdirSync(cache).map((name) => statSync(join(cache, name)).mode & 0o777)).toEqual([0o600]);
});

it("names and skips each plugin that fails, takes back what it added, and loads the rest", async () => {
  const home = tempFolder({
    "plugins/a-syntax.ts": "export default {{",
    "plugins/b-throws.ts":
      'export default { name: "throws", setup(app) { app.addCommand({ id: "half", title: "", run() {} }); throw new Error("boom"); } };',
    "plugins/c-empty.ts": "export const nothing = 1;",
    "plugins/d-impostor.ts": says("mcp", "1"),
    "plugins/e-good.ts": says("good", '"fine"'),
  });
  const { runner, runtime, notices } = await testRuntime({ home, pluginDirs: ["missing"] });
  expect(await runner.command("good")).toBe("fine");
  expect(runtime.commands.map(({ id }) => id)).not.toContain("half");
  expect(notices.sort()).toEqual([
    expect.stringMatching(/a-syntax.ts:1:/),
    expect.stringContaining("does not export a plugin"),
    expect.stringContaining('A bundled plugin is named "mcp"'),
    expect.stringContaining("missing does not exist"),
    expect.stringMatching(/b-throws.ts.*boom/),
  ]);
});

it("gives up on a plugin that spins or never settles", async () => {
  const home = tempFolder({
    "spins.ts": "for (;;);",
    "waits.ts": "await new Promise(() => {});",
    "good.ts": says("good", "1"),
  });
  await new PluginImporter(home, {}, 30_000).import(join(home, "good.ts"));
  const importer = new PluginImporter(home, {}, 300);
  await expect(importer.import(join(home, "spins.ts"))).rejects.toThrow("did not finish within 0.3 s");
  await expect(importer.import(join(home, "waits.ts"))).rejects.toThrow("did not finish within 0.3 s");
});

it.each([
  [{}, undefined],
  [{ limit: "ten" }, /settings.json: plugins.listy.options.limit: .*Expected "integer"/],
  [{ limt: 3 }, /unknown option "limt". Did you mean "limit"\?/],
])("checks the options %j against the plugin's schema", async (options, error) => {
  const schema = 'options: { type: "object", properties: { limit: { type: "integer", default: 7 } } }, setup';
  const { home } = settingsFixture({
    "home/plugins/listy.ts": says("listy", "String(options.limit)").replace("setup", schema),
    "home/settings.json": { plugins: { listy: { options } } },
  });
  const { runner, notices } = await testRuntime({ home });
  if (error) expect(notices.join()).toMatch(error);
  else expect(await runner.command("listy")).toBe("7");
});

it("runs nothing of a plugin that is untrusted, disabled or shut out by --no-plugins", async () => {
  const marks = (name: string) => says(name, "1", `require("fs").writeFileSync(__dirname + "/../${name}.ran", "");`);
  const { home, root } = settingsFixture({
    "project/.timeloom/plugins/theirs.ts": marks("theirs"),
    "home/plugins/off.ts": marks("off"),
    "home/plugins/mine.ts": marks("mine"),
    "home/settings.json": { plugins: { off: { enabled: false } } },
  });
  const ran = () => [`${root}/.timeloom/theirs.ran`, `${home}/off.ran`, `${home}/mine.ran`].map(existsSync);
  await testRuntime({ home, folder: root, userPlugins: false });
  expect(ran()).toEqual([false, false, false]);
  const { runtime } = await testRuntime({ home, folder: root });
  expect(ran()).toEqual([false, false, true]);
  await runtime.settings.trust.accept(runtime.settings.trust.pending);
  await runtime.plugins.reload();
  expect(ran()).toEqual([true, false, true]);

  writeFiles(root, { ".timeloom/plugins/theirs.ts": says("theirs", "2") });
  await runtime.plugins.reload();
  expect(runtime.plugins.list().at(-1)).toMatchObject({ name: "theirs", state: "untrusted" });
});

it("/reload picks up edits to imported files, and keeps the session and the plugin's state", async () => {
  const home = tempFolder({
    "plugins/word/index.ts": says("word", "word", 'import { word } from "./word.mjs";'),
    "plugins/word/word.mjs": 'export const word = "before";',
  });
  const { runner, runtime, api } = await testRuntime({ home });
  api.reply("One", "Two");
  await runner.prompt("remember 42");
  runner.setState("word", 1);
  const commands = runtime.commands.length;
  writeFiles(home, { "plugins/word/word.mjs": 'export const word = "after";' });
  expect(await runner.command("reload")).toMatch(/^Reloaded \d+ plugins\.$/);
  expect([await runner.command("word"), runner.getState("word"), runtime.commands.length]).toEqual([
    "after",
    1,
    commands,
  ]);
  await runner.prompt("again");
  expect(JSON.stringify(api.last.body.messages)).toContain("remember 42");
});
