import { expect, test } from "vitest";
import { textBlock } from "../../src/core/session/content.ts";
import { openProject, sessionsDir } from "../../src/core/session/project.ts";
import { Session } from "../../src/core/session/session.ts";
import { testProject } from "../support/cli.ts";
import { inProject, launch } from "../support/terminal.ts";

/** A session of 230 prompts that has just been compacted, which shelves the first 30. */
async function compacted() {
  const project = await testProject();
  const folder = sessionsDir(openProject(project.home, project.folder));
  const session = Session.create(folder, { kind: "interactive", workspace: project.folder });
  for (let turn = 1; turn <= 230; turn++) {
    const text = `第${turn}问`;
    const { id, at } = session.add({ kind: "prompt", title: text, body: { text, content: [textBlock(text)] } });
    session.append({ type: "checkpoint", id, at });
    session.add({ kind: "reply", model: "m", stop: "end_turn", body: { content: [textBlock(`第${turn}答`)] } });
  }
  session.close();
  const ui = await launch({ ...inProject(project), args: ["-c"], columns: 80, rows: 24 });
  project.api.reply("A summary.");
  ui.submit("/compact");
  await ui.waitFor("Compacted");
  return { ui, api: project.api };
}

test("the rewind menu lists the early prompts once the selection reaches them, and goes back to one", async () => {
  const { ui, api } = await compacted();
  ui.press("escape", "escape");
  await ui.waitFor(/› 230 第230问/);
  ui.press("end");
  await ui.waitFor(/› 30 第30问/);
  ui.press("end", "up");
  await ui.waitFor(/› 2 第2问/);
  ui.press("enter");
  await ui.waitFor("Restore conversation");
  ui.press("2");
  await ui.waitFor("❯ 第2问");
  ui.press("enter");
  await ui.waitFor("Done.");
  expect(api.last.text).toMatch(/第1问.*第1答.*第2问/s);
  expect(api.last.text).not.toContain("第2答");
});

test("the Checkpoints panel lists the early prompts too", async () => {
  const { ui } = await compacted();
  ui.press("prefix", "k");
  await ui.waitFor(/▎ *230 第230问/);
  ui.press("end");
  await ui.waitFor(/▎ *30 第30问/);
});

test("a search of the transcript reaches the early turns", async () => {
  const { ui } = await compacted();
  ui.submit("/find 第7答");
  await ui.waitFor(/第7问[\s\S]*message 1\/1/);
});
