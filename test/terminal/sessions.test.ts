import { expect, it } from "vitest";
import { call, failure } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";
import { inProject, launch, TerminalSession } from "../support/terminal.ts";

type Project = Awaited<ReturnType<typeof testProject>>;

/** One visit: a prompt, its answer, and quitting. */
async function visit(project: Project, args: string[], prompt: string, answer: string, cwd = project.folder) {
  project.api.reply(answer);
  const ui = await launch({ ...inProject(project), args, cwd });
  ui.submit(prompt);
  await ui.waitFor(answer);
  await ui.waitUntilGone(/running|Working/);
  await ui.quit();
}

const picker = (project: Project, ...args: string[]) =>
  new TerminalSession({ ...inProject(project), args: ["--resume", ...args], columns: 140 });

it("groups branches under their root in the picker, hides headless sessions, and resumes one", async () => {
  const project = await testProject();
  await visit(project, ["-n", "auth-refactor"], "start", "Root answer");
  await visit(project, ["-c", "--fork-session", "-n", "试试流式"], "other way", "Branch answer");
  await project.run(["-p", "headless words"]);
  const ui = picker(project);
  await ui.waitFor("Root answer");
  expect(ui.text).not.toMatch(/试试流式|headless words/);
  ui.press("right", "down");
  await ui.waitFor("Branch answer");
  ui.press("enter");
  await ui.waitUntilGone("Resume a session");
  await ui.waitFor("Branch answer");
  ui.submit("more");
  expect((await project.api.request(4)).text).toContain("other way");
});

it("searches every project from the picker, and renames, pins and deletes", async () => {
  const project = await testProject();
  await visit(project, ["-n", "elsewhere"], "plan", "先迁移数据库", tempFolder());
  await visit(project, ["-n", "doomed"], "start", "Nothing much");
  const ui = picker(project);
  await ui.waitFor("Nothing much");
  ui.press("ctrl+d");
  await ui.waitFor("Delete it");
  ui.press("2");
  await ui.waitFor("No sessions");
  ui.type("迁移数据");
  await ui.waitFor(/elsewhere +先迁移数据库/);
  ui.press("ctrl+t");
  await ui.waitFor("* elsewhere");
  ui.press("ctrl+r");
  await ui.waitFor("Name");
  ui.submit("-2");
  await ui.waitFor("* elsewhere-2");
  expect(await project.json(["sessions", "--all", "--json"])).toMatchObject([{ name: "elsewhere-2", pinned: true }]);
  ui.press("enter");
  await ui.waitFor("This session works in");
});

it("starts afresh with /clear, and /rewind offers the previous session", async () => {
  const project = await testProject();
  project.api.reply("Old answer", "New answer");
  const ui = await launch(inProject(project));
  ui.submit("old words");
  ui.submit("/rename 旧的");
  await ui.waitFor("Old answer");
  ui.submit("/clear");
  await ui.waitUntilGone("Old answer");
  ui.submit("new words");
  await ui.waitFor("New answer");
  expect(project.api.last.text).not.toContain("old words");
  ui.submit("/resume 旧的");
  await ui.waitFor("Old answer");
  ui.submit("/clear");
  await ui.waitUntilGone("Old answer");
  ui.submit("/rewind");
  await ui.waitFor(/\/resume \S+ \(previous session\)/);
  ui.press("enter");
  await ui.waitFor("Old answer");
});

it("offers a second terminal a fork or a read-only view", async () => {
  const project = await testProject();
  const first = await launch(inProject(project));
  first.submit("shared words");
  await first.waitFor("Done.");

  const reader = new TerminalSession({ ...inProject(project), args: ["-c"] });
  await reader.waitFor("read-only view");
  reader.press("2");
  await reader.waitFor("Done.");
  reader.submit("not allowed");
  await reader.waitFor(/read-only view of the session.*❯ not allowed/s);

  const forker = new TerminalSession({ ...inProject(project), args: ["-c"] });
  await forker.waitFor("Fork it");
  forker.press("1");
  await forker.waitFor("New branch");
  forker.submit("mine alone");
  await project.api.request(2);
  first.submit("still here");
  expect((await project.api.request(3)).text).not.toMatch(/mine alone|not allowed/);
});

it("carries no grant for the session into a branch", async () => {
  const project = await testProject({ settings: { permissions: {} } });
  const touch = call("Bash", { command: "touch made" });
  project.api.reply(touch, touch, "Twice", touch);
  const ui = await launch(inProject(project));
  ui.submit("go");
  await ui.waitFor("Allow Bash?");
  ui.press("tab", "2");
  await ui.waitFor("Twice");
  ui.submit("/branch try");
  await ui.waitFor(/[0-9a-f]{8}-[0-9a-f]{4}/);
  ui.submit("again");
  await ui.waitFor("Allow Bash?");
  expect(project.api.requests).toHaveLength(4);
});

it("puts a prompt that failed back into the input, and sends it only once afterwards", async () => {
  const project = await testProject();
  project.api.reply(failure(401, "invalid key"));
  const ui = await launch(inProject(project));
  ui.submit("宝贵的话");
  await ui.waitFor(/ANTHROPIC_API_KEY.*❯ 宝贵的话/s);
  ui.press("enter");
  expect((await project.api.request(2)).text.match(/宝贵的话/g)).toHaveLength(1);
});
