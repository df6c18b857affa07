import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { inProject, launch, TerminalSession } from "../support/terminal.ts";

const says = (text: string) =>
  `export default { name: "theirs", setup(app) { app.notify("theirs is here"); app.addCommand({ id: "theirs", title: "", run: () => "${text}" }); } };`;

it("asks about a project's plugin first, runs it once trusted, and asks again when it changes", async () => {
  const project = await testProject({ files: { ".timeloom/plugins/theirs.ts": says("first edition") } });
  const ui = new TerminalSession(inProject(project));
  await ui.waitFor("Trust this project's settings?");
  expect(ui.text).toContain("theirs.ts");
  ui.type("fix 2 bugs");
  await ui.waitFor("❯ fix 2 bugs");
  ui.press("ctrl+u");
  await ui.waitFor("› 1 Continue without them");
  ui.press("2");
  await ui.waitUntilGone("Trust this project");
  await ui.waitFor("theirs is here");
  ui.submit("/theirs");
  await ui.waitFor("first edition");

  writeFiles(project.folder, { ".timeloom/plugins/theirs.ts": says("second edition") });
  ui.submit("/reload");
  await ui.waitFor("waits for /trust");
  ui.submit("/plugins");
  await ui.waitFor("not trusted");
});

it("changes a setting on the /config page, and follows an edit to the file", async () => {
  const project = await testProject();
  const ui = await launch(inProject(project));
  ui.submit("/config");
  await ui.waitFor("ui.mouse");
  ui.type("ui.bell");
  await ui.waitUntilGone("ui.mouse");
  ui.press("enter");
  await ui.waitFor(/2.*false/);
  ui.press("2");
  await ui.waitFor("ui.bell false");
  expect(JSON.parse(readFileSync(join(project.home, "settings.json"), "utf8")).ui).toEqual({ bell: false });
  writeFiles(project.home, { "settings.json": '{"language": "zh"}' });
  await ui.waitFor("来源");
});

it("names a plugin that holds up the launch, and comes up without it", async () => {
  const project = await testProject();
  writeFiles(project.home, {
    "plugins/stuck.js": 'export default { name: "stuck", setup: () => new Promise(() => {}) };',
  });
  const ui = new TerminalSession(inProject(project));
  await ui.waitFor("Waiting for the plugin stuck");
  await ui.waitFor(/Plugin stuck.*was[\s│]+skipped/s);
});
