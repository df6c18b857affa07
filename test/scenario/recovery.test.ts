import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { logWriter } from "../../src/core/session/log-file.ts";
import { openProject } from "../../src/core/session/project.ts";
import { folderLock } from "../../src/core/snapshot/locks.ts";
import { storeDir } from "../../src/core/snapshot/store.ts";
import { branchPlaces } from "../../src/core/workspace/places.ts";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { testRuntime } from "../support/runtime.ts";
import { slowToSnapshot } from "../support/slow-tree.ts";
import { testApi } from "../support/test-api.ts";
import { treeOf } from "../unit/timeline/rig.ts";

/** Keeps even root from writing in a folder. Undefined where that cannot be done. */
function lockFolder(folder: string): (() => void) | undefined {
  const root = process.getuid?.() === 0;
  if (root && spawnSync("chattr", ["+i", folder]).status !== 0) return undefined;
  if (!root) chmodSync(folder, 0o555);
  const unlock = () => void (root ? spawnSync("chattr", ["-i", folder]) : chmodSync(folder, 0o755));
  onTestFinished(unlock);
  return unlock;
}

test("a file that cannot be written is named with its cause, and the move can be rolled back or finished", async (context) => {
  const { runner, folder } = await testRuntime({ files: { "a.txt": "old", "held/b.txt": "old" } });
  const original = treeOf(folder);
  await runner.runTyped({ kind: "shell", command: "echo new | tee a.txt held/b.txt" });
  const changed = treeOf(folder);
  const unlock = lockFolder(join(folder, "held")) ?? context.skip("the folder cannot be locked here");
  const { timeline } = runner;
  expect(await timeline.apply(await timeline.planUndo())).toMatchObject({
    written: ["a.txt"],
    failed: [{ path: "held/b.txt", message: expect.stringMatching(/not permitted|permission denied/) }],
  });
  unlock();
  await runner.command("redo");
  expect(treeOf(folder)).toEqual(changed);
  await runner.command("undo");
  expect(treeOf(folder)).toEqual(original);
});

test("a move whose files were written when its log failed is logged before the next prompt", async () => {
  const { api, runner, folder } = await testRuntime();
  await runner.runTyped({ kind: "shell", command: "touch made" });
  const { session } = runner;
  const appendAll = session.appendAll.bind(session);
  const failing = vi.spyOn(session, "appendAll").mockImplementation((records) => {
    if (records[0]?.type === "move") throw new Error("no space left");
    appendAll(records);
  });
  await expect(runner.command("undo")).rejects.toMatchObject({ hint: expect.stringContaining("have been written") });
  failing.mockRestore();
  await runner.prompt("hello");
  expect([api.last.spoken, readdirSync(folder)]).toEqual(["hello", []]);
  await runner.command("redo");
  expect(readdirSync(folder)).toEqual(["made"]);
});

test("the locks of a dead process hold up neither a command nor a rewind", async () => {
  const { folder, home, run } = await testProject();
  await run(["-p", "!touch first"]);
  const store = storeDir(openProject(home, folder).dataDir);
  const locks = [folderLock(store, folder), join(store, "locks", "sweep")];
  const leave = 'mkdir -p "$(dirname "$1")"; for lock; do ln -s $$-1 "$lock"; ln -s $$-1 "$lock.clearing"; done';
  expect(spawnSync("bash", ["-ec", leave, "-", ...locks]).status).toBe(0);
  expect((await run(["-c", "-p", "!touch second"])).status).toBe(0);
  expect((await run(["rewind", "1"])).status).toBe(0);
  expect(readdirSync(folder)).toEqual([]);
});

test("the files that a half-written branch folder lacks do not merge as deletions, and are there once it has been opened", async () => {
  const { runtime, runner, folder } = await testRuntime({ files: { "a.txt": "a", "b.txt": "b" } });
  const branch = await runner.fork({ name: "side", ownFolder: true });
  await branch.timeline.folder?.prepared;
  // A prompt that was sent meanwhile has no snapshot.
  branch.session.append({ type: "checkpoint", id: "cut-short", at: Date.now() });
  await branch.close();
  rmSync(join(branch.workspace, "b.txt"));
  writeFileSync(branchPlaces(runtime.project.dataDir, branch.workspace).marker, "0-0 files");
  await runner.command("merge", "side");
  expect(readdirSync(folder)).toEqual(["a.txt", "b.txt"]);
  await (await runtime.sessions.open(branch.id)).close();
  expect(readdirSync(branch.workspace)).toEqual(["a.txt", "b.txt"]);
});

test("a headless run that wrote a file waits for its checkpoint, however long the first snapshot takes", async () => {
  const { api, folder, run } = await testProject();
  slowToSnapshot(folder);
  api.reply(call("Write", { file_path: "new.txt", content: "new" }));
  await run(["-p", "go"]);
  expect(await run(["rewind", "1", "--exact"])).toMatchObject({ status: 0 });
  expect(existsSync(join(folder, "new.txt"))).toBe(false);
});

test("in a huge folder a headless run says that its command cannot be rewound", async () => {
  const { folder, run } = await testProject();
  slowToSnapshot(folder, 140);
  expect((await run(["-p", "!touch made"])).stderr).toContain("too large to snapshot");
});

test("a session that is resumed with a smaller window than it fills answers its first prompt, and can go back", async () => {
  const api = await testApi({ allowRejections: true });
  const { home, run } = await testProject({ api });
  api.reply("A long answer. ".repeat(20_000));
  await run(["-p", "first"]);
  api.contextWindow = 30_000;
  const profiles = { small: { baseUrl: api.url, apiKeyEnv: "ANTHROPIC_API_KEY", contextWindow: 30_000 } };
  writeFiles(home, { "settings.json": JSON.stringify({ profile: "small", profiles }) });
  api.fallback = ({ prompt }) => (prompt.includes("Write a summary") ? "The gist." : "Answered.");
  for (const _ of ["at first", "after an undo"]) {
    expect(await run(["-c", "-p", "second"])).toMatchObject({ status: 0, stdout: "Answered.\n" });
    expect(api.last.spoken).toMatch(/The gist.*second/s);
    expect((await run(["undo"])).stdout).toContain("second");
  }
});

test("a read-only view runs no command, sends no request and moves no file", async () => {
  const { api, runner: writer, folder, home } = await testRuntime();
  await writer.runTyped({ kind: "shell", command: "touch made" });
  const { runtime } = await testRuntime({ server: api, folder, home });
  const view = await runtime.sessions.open(writer.id, { readOnly: true });
  const refused = { unsent: true, error: expect.stringContaining("read-only view") };
  expect(await view.runTyped({ kind: "shell", command: "rm made" })).toMatchObject(refused);
  expect(await view.runTyped({ kind: "prompt", text: "hello" })).toMatchObject(refused);
  for (const command of ["compact", "undo"]) await expect(view.command(command)).rejects.toThrow("read-only view");
  expect([api.requests, readdirSync(folder)]).toEqual([[], ["made"]]);
});

test("an interrupted subagent lets go of its log", async () => {
  const { api, runtime, runner } = await testRuntime();
  api.reply(call("Bash", { command: "sleep 60" }));
  const running = runner.subagent({ name: "helper", prompt: "wait" });
  await api.request(1);
  const { file } = runtime.sessions.opened.find(({ parent }) => parent)?.session ?? runner.session;
  expect(logWriter(file)).toBe(process.pid);
  runner.interrupt();
  await running;
  expect([logWriter(file), runtime.sessions.opened.length]).toEqual([undefined, 1]);
});
