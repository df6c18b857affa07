import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { call, hold } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";
import { inProject, launch, TerminalSession } from "../support/terminal.ts";

const WAIT = { timeout: 20_000 };

function isRunning(pid: string) {
  try {
    return process.kill(Number(pid), 0) && (!existsSync("/proc/self") || readdirSync(`/proc/${pid}/fd`).length > 0);
  } catch {
    return false;
  }
}

it("keeps working after a detach, and attach brings the screen back with its draft", async () => {
  const project = await testProject();
  const reply = hold("First half, ");
  project.api.reply(reply);
  const first = await launch(inProject(project));
  first.submit("长任务");
  await first.waitFor("First half,");
  first.type("half a draft");
  await first.waitFor("half a draft");
  first.press("prefix", "d");
  expect(await first.exited).toBe(0);
  expect(first.text).toContain("timeloom attach");

  const [host] = await project.json(["attach", "--json"]);
  expect(host).toMatchObject({
    state: "detached",
    folder: project.folder,
    sessions: [{ name: "长任务", status: "running" }],
  });
  expect(statSync(join(project.home, "hosts", `${host.id}.sock`)).mode & 0o077).toBe(0);

  const second = await launch({ ...inProject(project), args: ["attach"], columns: 80, rows: 24 });
  await second.waitFor(/First half,.*half a draft/s);
  reply.release();
  await vi.waitFor(
    async () => expect((await project.json(["attach", "--json"]))[0].sessions[0].status).toBe("done"),
    WAIT,
  );
  second.press("ctrl+u");
  expect(await second.quit()).toBe(0);
  await vi.waitFor(() => expect(isRunning(host.id)).toBe(false), WAIT);
  expect(readdirSync(join(project.home, "hosts"))).toEqual([]);
});

it("finishes the turn after the terminal is closed, exits, and is reopened by attach", async () => {
  const project = await testProject();
  const reply = hold(call("Write", { file_path: "late.txt", content: "done" }, "Working"));
  project.api.reply(reply, "All finished");
  const first = await launch(inProject(project));
  first.submit("go");
  await first.waitFor("Working");
  const [host] = await project.json(["attach", "--json"]);
  await first.kill("SIGHUP");
  reply.release();
  await vi.waitFor(() => expect(isRunning(host.id)).toBe(false), WAIT);
  expect(project.read("late.txt")).toBe("done");
  expect(await project.json(["attach", "--json"])).toMatchObject([{ state: "finished" }]);
  const second = await launch({ ...inProject(project), args: ["attach"], cwd: tempFolder() });
  await second.waitFor("All finished");
  expect(await second.quit()).toBe(0);
});

it("lets an approval wait for the next terminal, under a deep data folder too", async () => {
  const project = await testProject();
  const options = { ...inProject(project), home: join(tempFolder(), "很深".repeat(30)) };
  project.api.reply(call("Bash", { command: "touch made" }), "Made it");
  const first = await launch(options);
  first.submit("go");
  await first.waitFor("Allow Bash?");
  await first.kill("SIGKILL");
  const second = new TerminalSession({ ...options, args: ["attach"] });
  await second.waitFor("Allow Bash?");
  second.press("tab", "1");
  await second.waitFor(/✓ done.*Made it/s);
  expect(await second.quit()).toBe(0);
});

it("gives the terminal back, and says what to do, when the host is killed", async () => {
  const project = await testProject();
  const ui = await launch(inProject(project));
  ui.submit("go");
  await ui.waitFor("Done.");
  const [host] = await project.json(["attach", "--json"]);
  process.kill(Number(host.id), "SIGKILL");
  expect(await ui.exited).toBe(1);
  expect([ui.xterm.buffer.active.type, ui.text]).toEqual(["normal", expect.stringContaining("--continue")]);
  expect(await project.run(["attach"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("nothing to attach"),
  });
});

it("names the call that was running when the host was killed", async () => {
  const project = await testProject({ settings: { permissions: { allow: ["Bash"] } } });
  project.api.reply(call("Bash", { command: "echo $((6 * 7))个; sleep 60" }));
  const ui = await launch(inProject(project));
  ui.submit("go");
  await ui.waitFor("42个");
  const [host] = await project.json(["attach", "--json"]);
  process.kill(Number(host.id), "SIGKILL");
  await ui.exited;
  const again = await launch({ ...inProject(project), args: ["--continue"] });
  await again.waitFor("stopped during this call: Bash echo $((6 * 7))个");
});

it("keeps what is typed before the first frame, and shows a usage error on the normal screen", async () => {
  const project = await testProject();
  const early = new TerminalSession(inProject(project));
  early.type("early 字");
  await early.waitFor("❯ early 字");
  const wrong = new TerminalSession({ ...inProject(project), args: ["--nope"] });
  expect([await wrong.exited, wrong.text]).toEqual([2, expect.stringContaining("unknown option")]);
});

it.each([
  [{}, "tunables=[]"],
  [{ GLIBC_TUNABLES: "glibc.malloc.arena_max=7" }, "tunables=[glibc.malloc.arena_max=7]"],
])("a command gets the user's settings of the allocator, %o, and not the host's", async (env, shown) => {
  const ui = await launch(inProject(await testProject({ env })));
  ui.submit('!echo "tunables=[$GLIBC_TUNABLES]"');
  await ui.waitFor(shown);
});
