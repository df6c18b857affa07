import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { slowToSnapshot } from "../support/slow-tree.ts";
import { inProject, launch } from "../support/terminal.ts";

const LONG = "It goes on. ".repeat(30);

/** Two prompts that each changed the file, and the menu's choices for the second. */
async function choices() {
  const project = await testProject({ files: { "config.ts": "foo\n" } });
  project.api.reply(
    call("Bash", { command: "echo bar > config.ts" }),
    `${LONG}\n\nFirst answer`,
    call("Bash", { command: "echo baz > config.ts" }),
    `${LONG}\n\nSecond answer`,
  );
  const ui = await launch({ ...inProject(project), rows: 40 });
  ui.submit("first prompt");
  ui.submit("second prompt");
  await ui.waitFor("Second answer");
  ui.submit("/rewind");
  await ui.waitFor(/Rewind.*second prompt.*first prompt/s);
  ui.press("enter");
  await ui.waitFor("Never mind");
  /** What the model is sent with the next prompt. */
  const nextRequest = async () => {
    const count = project.api.requests.length;
    ui.submit(" again");
    return (await project.api.request(count + 1)).spoken;
  };
  return { ...project, ui, nextRequest };
}

test("Restore conversation leaves the files, and the prompt comes back to be changed and sent again", async () => {
  const { ui, read, nextRequest } = await choices();
  ui.press("2");
  await ui.waitFor("❯ second prompt");
  expect(await nextRequest()).toMatch(/First answer\nsecond prompt again$/);
  expect(read("config.ts")).toBe("baz\n");
});

test("Never mind goes back to the list, and Restore code leaves the conversation", async () => {
  const { ui, read, nextRequest } = await choices();
  ui.press("7");
  await ui.waitUntilGone("Never mind");
  await ui.waitFor(/Rewind.*second prompt.*first prompt/s);
  expect(read("config.ts")).toBe("baz\n");
  ui.press("enter");
  await ui.waitFor("Never mind");
  ui.press("3");
  await ui.waitFor(/write +config\.ts/);
  ui.press("enter");
  await ui.waitFor("Rewound to");
  expect(read("config.ts")).toBe("bar\n");
  expect(await nextRequest()).toContain("Second answer");
});

test.each([
  ["from here", "4", /First answer.*The gist/s, "Second answer"],
  ["up to here", "5", /The gist.*Second answer/s, "First answer"],
])("Summarize %s replaces that half of the conversation, and no file", async (_name, key, kept, gone) => {
  const { api, ui, read, nextRequest } = await choices();
  api.reply("The gist");
  ui.press(key);
  await ui.waitFor("focus on");
  ui.submit("数据库 schema");
  await ui.waitFor("Summarized");
  expect(api.last.prompt).toContain("数据库 schema");
  const sent = await nextRequest();
  expect(sent).toMatch(kept);
  expect(sent).not.toContain(gone);
  expect(read("config.ts")).toBe("baz\n");
});

test("yesterday's session is resumed by its name, and rewound from there", async () => {
  const project = await testProject({ files: { "config.ts": "foo\n" } });
  project.api.reply(call("Bash", { command: "rm config.ts" }), "Broke it.");
  await project.run(["-n", "auth-refactor", "-p", "tidy up"]);
  await project.run(["-p", "something else"]);
  const ui = await launch({ ...inProject(project), args: ["--resume", "auth-refactor"] });
  await ui.waitFor("Broke it.");
  ui.press("escape", "escape");
  for (const screen of ["config.ts (deleted)", "Never mind", "1 of 1 ticked"]) {
    await ui.waitFor(screen);
    ui.press("enter");
  }
  await ui.waitFor("❯ tidy up");
  expect(project.read("config.ts")).toBe("foo\n");
});

test("in the home folder the status line and -p say that only edits rewind, and they do", async () => {
  const project = await testProject();
  const { api, run, userHome } = project;
  api.reply(call("Write", { file_path: "written", content: "x" }), call("Bash", { command: "touch touched" }));
  const options = { cwd: userHome };
  expect((await run(["-p", "go"], options)).stderr).toMatch(/home folder.*not what commands change/);
  expect((await run(["undo"], options)).stdout).toMatch(/delete +written.*its changes stay: Bash touch/s);
  expect(["written", "touched"].map((name) => existsSync(join(userHome, name)))).toEqual([false, true]);
  const ui = await launch({ ...inProject(project), ...options });
  await ui.waitFor("home folder: only edits rewind");
});

test("Ctrl+S runs a command that waits for the first snapshot, and the rewind names it", async () => {
  const project = await testProject();
  const { api, folder } = project;
  slowToSnapshot(folder);
  api.reply(call("Bash", { command: "touch made" }), "Ran it.");
  const ui = await launch({ ...inProject(project), columns: 160 });
  ui.submit("go");
  await ui.waitFor("command waits for snapshot");
  expect(existsSync(join(folder, "made"))).toBe(false);
  ui.press("ctrl+s");
  await ui.waitFor("Ran it.");
  ui.submit("/rewind 1");
  await ui.waitFor("Never mind");
  ui.press("enter");
  await ui.waitFor(/Ran without a checkpoint, so its changes stay: Bash touch made/);
  expect(existsSync(join(folder, "made"))).toBe(true);
});
