import { expect, test } from "vitest";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { inProject, launch } from "../support/terminal.ts";

/** Starts with a user's plugin, whose `setup` has this body. */
async function start(setup = "", { settings = {}, columns = 80 } = {}) {
  const project = await testProject({ settings });
  writeFiles(project.home, { "plugins/probe.mjs": `export default { name: "probe", setup(app) { ${setup} } };` });
  return launch({ ...inProject(project), columns, rows: 24 });
}

const command = (body: string) =>
  `app.addCommand({ id: "probe", title: "Run the probe", async run(_, { ui }) { ${body} } });`;

test("questions that are asked together come one after the other", async () => {
  const ui = await start(
    command(`const choices = ["red", "green", "蓝色"].map((value) => ({ value, label: value }));
      return JSON.stringify(await Promise.all([
        ui.select({ title: "By number", choices }),
        ui.select({ title: "By filter", choices, filter: true }),
        ui.selectMany({ title: "Several", choices, ticked: true }),
        ui.select({ title: "Cancelled", choices }),
        ui.input({ title: "Secret", secret: true }),
      ]));`),
  );
  ui.submit("/probe");
  await ui.waitFor("By number");
  ui.press("2");
  await ui.waitFor("By filter");
  ui.submit("蓝");
  await ui.waitFor("Several");
  ui.press("down", "space", "enter");
  await ui.waitFor("Cancelled");
  ui.press("escape");
  await ui.waitFor("Secret");
  ui.type("hunter2");
  await ui.waitFor("*******");
  expect(ui.cursor).toEqual({ x: ui.find("*******").x + 7, y: ui.find("*******").y });
  ui.press("enter");
  await ui.waitFor('["green","蓝色",["red","蓝色"],null,"hunter2"]');
});

test("a long page scrolls to its end, and escape sequences in it stay text", async () => {
  const ui = await start(
    command(`return [...Array.from({ length: 20000 }, (_, n) => "line " + n), "\\x1b]0;owned\\x07{red-fg}"];`),
  );
  ui.submit("/probe");
  await ui.waitFor("line 0");
  ui.press("G");
  await ui.waitFor("␛]0;owned␇{red-fg}");
  expect(ui.output).not.toContain("\x1b]0;owned");
});

test("Esc stops work that shows progress, and what was typed meanwhile is in the draft", async () => {
  const ui = await start(
    command(
      `return ui.progress("Grinding", (signal) => new Promise((done) => signal.addEventListener("abort", () => done("Stopped it"))));`,
    ),
  );
  ui.submit("/probe");
  await ui.waitFor("Grinding");
  ui.type("next");
  ui.press("escape");
  await ui.waitFor("Stopped it");
  await ui.waitFor("❯ next");
});

test("a view that throws is named in its panel, and the rest goes on", async () => {
  const ui = await start(
    `app.ui.addView({ id: "weather", title: "Weather", side: "right", rows() { throw new Error("no sky"); } });`,
    { columns: 200 },
  );
  await ui.waitFor('The view "weather" failed: no sky');
  ui.submit("hello");
  await ui.waitFor("Done.");
});

test("a folded panel is never asked for rows; once focused it previews, and its action's key can be changed", async () => {
  const ui = await start(
    `let calls = 0;
     app.ui.addView({ id: "fruit", title: "Fruit", side: "left",
       rows: () => (calls++, ["apple", "pear"].map((id) => ({ id, value: id, label: id }))),
       preview: (value) => ({ markdown: "All about **" + value + "**" }),
       actions: [{ id: "eat", title: "Eat", keys: "e", leaves: true, run: (value, scope) => scope.notify("Ate the " + value) }] });
     ${command('return "Asked " + calls + " times";')}`,
    { settings: { keybindings: { fruit: { e: null, z: "fruit.eat" } } } },
  );
  ui.submit("hello");
  await ui.waitFor("Done.");
  ui.submit("/probe");
  await ui.waitFor("Asked 0 times");
  ui.press("prefix", "s");
  await ui.waitFor("pear");
  ui.click(ui.find("apple"));
  await ui.waitFor("All about apple");
  ui.press("e", "j");
  await ui.waitFor("All about pear");
  ui.press("z");
  await ui.waitFor("Ate the pear");
  expect(ui.text).not.toContain("Ate the apple");
});

test("the palette finds a plugin's command by its title and runs it", async () => {
  const ui = await start(command('return "The probe ran";'));
  ui.press("ctrl+p");
  ui.submit("run probe");
  await ui.waitFor("The probe ran");
});

test("help shows a key as the user has bound it", async () => {
  const ui = await start("", { settings: { keybindings: { global: { "alt+z": "pane.zoom" } } } });
  ui.type("?");
  await ui.waitFor("Keys and commands");
  ui.type("pane.zoom");
  await ui.waitFor(/Alt\+Z, Ctrl\+X z/);
});
