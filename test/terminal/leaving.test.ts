import { expect, test, vi } from "vitest";
import { call, hold } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { inProject, launch } from "../support/terminal.ts";

test("a session that a pane leaves stays locked while it runs, and is free once it is idle", async () => {
  const project = await testProject();
  const [slow, write] = [hold("Slow"), () => project.run(["-p", "-r", "later", "more"])];
  project.api.reply("Kept.", slow);
  const ui = await launch({ ...inProject(project), columns: 120 });
  ui.submit("/rename main");
  ui.submit("keep this");
  await ui.waitFor("Kept.");
  ui.submit("/branch side --split");
  await ui.waitFor("[2] side");
  ui.submit("/clear");
  // The new session works in the folder of the branch, and its pane says so.
  await ui.waitFor(/New session[\s\S]*…\/side-/);
  ui.submit("/rename later");
  ui.submit("go on");
  await ui.waitFor("Slow");
  ui.submit("/resume side");
  await ui.waitFor("1 running out of sight");
  expect((await write()).stderr).toContain("is open in another Timeloom");
  slow.release();
  await ui.waitUntilGone("out of sight");
  await vi.waitFor(async () => expect((await write()).status).toBe(0), { timeout: 20_000 });
});

test("how a call ended is told in the user's language, and marks follow the ASCII setting", async () => {
  const project = await testProject({ settings: { language: "zh", ui: { asciiBorders: true } } });
  project.api.reply(call("Bash", { command: "exit 3" }), "Failed.");
  const ui = await launch({ ...inProject(project), columns: 150 });
  ui.submit("try");
  await ui.waitFor(/\+ try[\s\S]*退出码 3[\s\S]*Failed\./);
  expect(project.api.last.results[0]?.text).toBe("Exit code 3.");
  expect(ui.text).not.toMatch(/[✓✗○●]/);
});
