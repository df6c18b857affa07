import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { inProject, launch, type TerminalSession } from "../support/terminal.ts";

async function turn(ui: TerminalSession, prompt: string, reply: string) {
  ui.submit(prompt);
  await ui.waitFor(reply);
  await ui.waitFor(/Esc Esc rewind/i);
}

/** Waits for each screen in turn, and answers it with Enter. */
async function enterThrough(ui: TerminalSession, ...screens: string[]) {
  for (const screen of screens) {
    await ui.waitFor(screen);
    ui.press("enter");
  }
}

test("prompt, edit, Esc Esc, restore, quit and continue", async () => {
  const project = await testProject({ files: { "app.txt": "hello\n" } });
  const { api, read } = project;
  api.reply(
    call("Read", { file_path: "app.txt" }),
    call("Edit", { file_path: "app.txt", old_string: "hello", new_string: "你好" }),
    "Translated it.",
    call("Bash", { command: "mv app.txt broken.txt" }),
    "Renamed it.",
  );
  const ui = await launch({ ...inProject(project), columns: 80, rows: 24 });
  await turn(ui, "translate the greeting", "Translated it.");
  await turn(ui, "把文件改名", "Renamed it.");

  ui.press("escape", "escape");
  await enterThrough(ui, "broken.txt (new)", "Restore code and conversation");
  await ui.waitFor(/create +app\.txt[\s\S]*delete +broken\.txt/);
  ui.press("enter");
  await ui.waitFor("❯ 把文件改名");
  expect([readdirSync(project.folder), read("app.txt")]).toEqual([["app.txt"], "你好\n"]);
  expect(ui.text).not.toContain("Renamed it.");

  ui.press("escape", "escape");
  await ui.waitUntilGone("❯ 把文件改名");
  expect(await ui.quit()).toBe(0);

  api.reply("Still here.");
  const next = await launch({ ...inProject(project), args: ["--continue"] });
  await next.waitFor("Translated it.");
  await turn(next, "what now?", "Still here.");
  expect(api.last.text).toContain("translate the greeting");
  expect(api.last.text).not.toContain("把文件改名");
});

test("/undo lets files be unticked and a conflict be settled, and /redo takes it back", async () => {
  const project = await testProject({ files: { "a.txt": "old\n", "b.txt": "old\n" } });
  const { api, read, folder } = project;
  api.reply(call("Bash", { command: "echo new > a.txt; echo new > b.txt" }), "Changed both.");
  const ui = await launch({ ...inProject(project), columns: 160, rows: 40 });
  await turn(ui, "change both", "Changed both.");
  await ui.waitFor("2f +2 -2");
  writeFiles(folder, { "b.txt": "mine\n" });

  ui.submit("/undo");
  await ui.waitFor(/conflict +b\.txt/);
  ui.press("space", "enter");
  await ui.waitFor("Conflict in b.txt");
  ui.press("down", "enter");
  await ui.waitFor("❯ change both");
  expect([read("a.txt"), read("b.txt")]).toEqual(["new\n", "old\n"]);

  ui.press("ctrl+u");
  ui.submit("/redo");
  await enterThrough(ui, "1 of 1 ticked");
  await ui.waitFor("Changed both.");
  expect(read("b.txt")).toBe("mine\n");
});

test("after /clear the menu offers the previous session", async () => {
  const project = await testProject();
  project.api.reply("An answer to keep.");
  const ui = await launch(inProject(project));
  await turn(ui, "first question", "An answer to keep.");
  ui.submit("/clear");
  await ui.waitUntilGone("An answer to keep.");
  ui.press("escape", "escape");
  await enterThrough(ui, "(previous session)");
  await ui.waitFor("An answer to keep.");
  expect(project.api.requests).toHaveLength(1);
});
