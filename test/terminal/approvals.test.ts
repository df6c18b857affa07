import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, hold } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { inProject, launch } from "../support/terminal.ts";

const ARMED = "› 1 Yes, once";
const bash = (command: string) => call("Bash", { command });

async function start(permissions = {}) {
  const project = await testProject({ files: { "keep.txt": "keep\n" }, settings: { permissions } });
  const ui = await launch({ ...inProject(project), columns: 80, rows: 24 });
  return { project, api: project.api, ui, exists: (path: string) => existsSync(join(project.folder, path)) };
}

test("an approval that appears over a draft takes none of its keys, not even Enter", async () => {
  const { api, ui, exists } = await start();
  const deletion = hold(bash("rm keep.txt"));
  api.reply(deletion);
  ui.submit("tidy up");
  await api.request(1);
  ui.type("wait");
  await ui.waitFor("❯ wait");
  deletion.release();
  await ui.waitFor("Tab to answer");
  ui.type(" 1 2 3\r\r1");
  await ui.waitFor("❯ 1");
  expect(ui.text).toContain("wait 1 2 3");
  expect(ui.text).toContain("$ rm keep.txt");
  expect(exists("keep.txt")).toBe(true);

  ui.press("tab", "1");
  await api.request(2);
  expect(exists("keep.txt")).toBe(false);
});

test("words typed at an approval that is ready go to the draft, and the Enter after them answers nothing", async () => {
  const { api, ui, exists } = await start();
  api.reply(bash("rm keep.txt"));
  ui.submit("tidy up");
  await ui.waitFor(ARMED);
  ui.type("just look\r\rend");
  await ui.waitFor("❯ end");
  expect(ui.text).toContain("just look");
  expect(exists("keep.txt")).toBe(true);
});

test("an approval in another pane rings and leaves this pane its keys", async () => {
  const { api, ui, exists } = await start();
  const deletion = hold(bash("rm keep.txt"));
  api.reply(deletion);
  ui.submit("tidy up");
  await api.request(1);
  ui.submit("/branch --split");
  await ui.waitFor("Original:");
  deletion.release();
  await ui.waitFor("Allow Bash?");
  ui.type("1");
  await ui.waitFor("❯ 1");
  expect(ui.bells).toBeGreaterThan(0);
  expect(exists("keep.txt")).toBe(true);
});

test("an approval waits behind a page that is being read", async () => {
  const { api, ui, exists } = await start();
  const deletion = hold(bash("rm keep.txt"));
  api.reply(deletion);
  ui.submit("tidy up");
  await api.request(1);
  ui.press("prefix", "?");
  await ui.waitFor("Keys and commands");
  deletion.release();
  await ui.waitFor("waiting for your answer");
  ui.type("1");
  await ui.waitFor("→ 1");
  expect(exists("keep.txt")).toBe(true);
  ui.press("tab", "1");
  await api.request(2);
  expect(exists("keep.txt")).toBe(false);
});

test("always shows the rule to edit, refuses a malformed one, and the wider rule covers the next command", async () => {
  const { api, ui, exists } = await start();
  api.reply(bash("node --version"), bash("node --help"), "Both ran.");
  ui.submit("check");
  await ui.waitFor(ARMED);
  ui.press("3");
  await ui.waitFor("→ Bash(");
  ui.press("ctrl+u");
  ui.submit("Bash(node");
  await ui.waitFor("is not a permission rule");
  ui.submit(" *)");
  await ui.waitFor("Both ran.");
  expect(exists(".timeloom/settings.local.json")).toBe(true);
});

test("an edit shows its diff and the rule that asked, and a refusal carries its reason to the model", async () => {
  const { project, api, ui } = await start({ defaultMode: "acceptEdits", ask: ["Edit(*.md)"] });
  api.reply(call("Write", { file_path: "说明.md", content: "新的一行\n" }), "Understood.");
  ui.submit("write it");
  await ui.waitFor(ARMED);
  expect(ui.text).toMatch(/\+ ?新的一行/);
  expect(ui.text).toContain("Edit(*.md)");
  ui.press("4");
  ui.submit("请改用英文");
  expect((await api.request(2)).results).toMatchObject([
    { isError: true, text: expect.stringContaining("请改用英文") },
  ]);
  expect(existsSync(join(project.folder, "说明.md"))).toBe(false);
});

test("a command too long for the dialog says so, and scrolls to its end", async () => {
  const { api, ui } = await start();
  api.reply(bash(`echo fine${"\n".repeat(25)}rm keep.txt`));
  ui.submit("go");
  await ui.waitFor(ARMED);
  expect(ui.text).toMatch(/more.*1-\d+\/26/);
  ui.press("pagedown", "pagedown", "pagedown");
  await ui.waitFor(/│ rm keep\.txt/);
});
