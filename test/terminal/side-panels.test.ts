import { expect, test } from "vitest";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { inProject, launch } from "../support/terminal.ts";

test("a folded panel opens on the newest checkpoint, and not on the one that was newest when it was last seen", async () => {
  const project = await testProject();
  project.api.reply("Reply one.", "Reply two.");
  const ui = await launch({ ...inProject(project), columns: 80, rows: 24 });
  ui.submit("first");
  await ui.waitFor(/done[\s\S]*Reply one\./);
  ui.press("prefix", "k");
  await ui.waitFor(/▎ *1 first/);
  ui.press("escape");
  ui.submit("second");
  await ui.waitFor(/done[\s\S]*Reply two\./);
  ui.press("prefix", "k");
  await ui.waitFor(/2 second.*\n.* 1 first/);
  expect(ui.text).toMatch(/▎ *2 second/);
});

test("a subagent that came and went while the tree was folded is in it", async () => {
  const project = await testProject();
  project.api.reply(call("Agent", { description: "look around", prompt: "Look." }), "Seen.", "Reported.");
  const ui = await launch({ ...inProject(project), columns: 80, rows: 24 });
  ui.press("prefix", "s");
  await ui.waitFor(/▎.*New session/);
  ui.press("escape");
  ui.submit("delegate");
  await ui.waitFor("Reported.");
  ui.press("prefix", "s");
  await ui.waitFor("@look around");
});

test("every panel has a command, for a key or the palette", async () => {
  const project = await testProject({ settings: { keybindings: { global: { "alt+t": "panel.show.todo" } } } });
  project.api.reply(call("TodoWrite", { todos: [{ content: "Water the plants", status: "pending" }] }), "Listed.");
  const ui = await launch({ ...inProject(project), columns: 80, rows: 24 });
  ui.submit("plan");
  await ui.waitFor("Listed.");
  ui.press("ctrl+p");
  ui.submit("panel: Checkpoints");
  await ui.waitFor(/▎ *1 plan/);
  ui.press("alt+t");
  await ui.waitFor(/▎.*Water the plants/);
});

test.each([
  ["the rewind menu", ["escape", "escape"]],
  ["a folded panel", ["prefix", "k"]],
])("an Enter that is typed ahead of %s reaches its first row", async (_, keys) => {
  const ui = await launch({ ...inProject(await testProject()), columns: 80, rows: 24 });
  ui.submit("first");
  await ui.waitFor(/done[\s\S]*Done\./);
  ui.press(...keys, "enter");
  await ui.waitFor(/1 first[\s\S]*Restore code and conversation/);
});

test("keys that come with the Enter that leaves the rewind menu go to its question, and not to the draft", async () => {
  const ui = await launch({ ...inProject(await testProject()), columns: 80, rows: 24 });
  ui.submit("first");
  await ui.waitFor(/done[\s\S]*Done\./);
  ui.press("escape", "escape");
  await ui.waitFor(/Rewind[\s\S]*1 first/);
  ui.press("enter", "down", "enter");
  await ui.waitFor((text) => text.includes("❯ first") && !text.includes("Done."));
});

test("panes that stand one above the other are not narrowed for a panel", async () => {
  const ui = await launch({ ...inProject(await testProject()), columns: 80, rows: 24 });
  ui.press("prefix", '"');
  await ui.waitFor("[2] New branch");
  expect(ui.text).not.toContain("─ Checkpoints");
});
