import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../support/api-server.ts";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";

/** A session of two prompts: one that writes a file, and one that runs a command. */
async function twoPrompts() {
  const project = await testProject({ files: { "old/a.txt": "foo\n", "b.txt": "foo\n" } });
  project.api.reply(call("Write", { file_path: "new.txt", content: "new\n" }), "Written.");
  await project.run(["-p", "add a file"]);
  project.api.reply(call("Bash", { command: "echo bar > b.txt; rm -r old" }), "Cleaned.");
  await project.run(["-c", "-p", "clean up"]);
  return project;
}

test("a script lists checkpoints, previews, rewinds, redoes and undoes", async () => {
  const { api, folder, json, read, run } = await twoPrompts();
  const [first, second] = await json(["checkpoints", "--json"]);
  expect(first).toMatchObject({ prompt: "add a file", files: ["new.txt"], added: 1, removed: 0 });
  expect(second).toMatchObject({ prompt: "clean up", files: ["b.txt", "old/a.txt"] });
  const steps = await json(["checkpoints", "--steps", "--json"]);
  expect(steps.map(({ tool }: { tool?: string }) => tool)).toEqual([undefined, "Write", undefined, "Bash"]);
  expect((await run(["diff", second.id])).stdout).toContain("--- a/b.txt\n+++ b/b.txt\n@@ -1,1 +1,1 @@\n-foo\n+bar\n");
  expect((await json(["diff", "1", "2", "--json"])).files).toMatchObject([{ path: "new.txt", status: "added" }]);

  const planned = { written: ["b.txt", "old/a.txt"], deleted: ["new.txt"], prompt: "add a file" };
  expect(await json(["rewind", first.id, "--dry-run", "--json"])).toMatchObject(planned);
  expect(read("b.txt")).toBe("bar\n");
  expect(await json(["rewind", first.id, "--json"])).toMatchObject(planned);
  expect([readdirSync(folder), read("old/a.txt")]).toEqual([["b.txt", "old"], "foo\n"]);

  expect((await run(["redo"])).status).toBe(0);
  expect(readdirSync(folder)).toEqual(["b.txt", "new.txt"]);
  expect((await run(["undo"])).stdout).toContain("Undid “clean up”");
  api.reply("Hello.");
  await run(["-c", "-p", "go on"]);
  expect(api.last.text).toContain("add a file");
  expect(api.last.text).not.toContain("clean up");
});

test("a conflict is named with status 3, wrong usage gives 2, and a failure 1", async () => {
  const { api, folder, read, run } = await twoPrompts();
  writeFiles(folder, { "b.txt": "mine\n" });
  expect(await run(["rewind", "99"])).toMatchObject({ status: 1, stderr: expect.stringContaining("found: 99") });
  expect((await run(["rewind", "1", "--code", "--conversation"])).status).toBe(2);

  expect((await run(["rewind", "1", "--code", "--path", "old"])).status).toBe(0);
  expect([read("old/a.txt"), read("new.txt")]).toEqual(["foo\n", "new\n"]);
  expect(await run(["rewind", "1", "--code"])).toMatchObject({ status: 3, stdout: expect.stringContaining("b.txt") });
  expect(read("b.txt")).toBe("mine\n");
  expect((await run(["rewind", "1", "--code", "--exact"])).status).toBe(0);
  expect(read("b.txt")).toBe("foo\n");
  api.reply("Noted.");
  await run(["-c", "-p", "what now?"]);
  expect(api.last.text).toMatch(/restored files[^<]*- b\.txt/);
});

test("a branch in its own folder is compared, merged home, and the merge undone", async () => {
  const { api, folder, json, read, run } = await testProject({ files: { "a.txt": "main\n" } });
  api.reply("Hi.");
  const { session_id: main } = await json(["-p", "hello", "--output-format", "json"]);
  api.reply(call("Bash", { command: "echo side > a.txt; echo new > b.txt" }), "Done.");
  await run(["-c", "-w", "side", "-p", "try it"]);
  expect(read("a.txt")).toBe("main\n");
  expect((await run(["diff", main, "side"])).stdout).toContain("-main\n+side\n");
  expect(await json(["merge", "side", "--json"])).toMatchObject({ session: main, written: ["a.txt", "b.txt"] });
  expect(read("a.txt")).toBe("side\n");
  await run(["undo"]);
  expect([read("a.txt"), existsSync(join(folder, "b.txt"))]).toEqual(["main\n", false]);
});

test("a restore that is killed part way is finished, files and conversation, by the next launch", async () => {
  const { api, folder, json, run, start } = await testProject();
  api.reply(call("Bash", { command: "touch {1000..2499}" }), "Made.");
  await run(["-p", "make files"]);
  const { child, done } = start(["undo"]);
  await expect.poll(() => readdirSync(folder).length, { interval: 1, timeout: 30_000 }).toBeLessThan(1500);
  child.kill("SIGKILL");
  await done;
  api.reply("Hello.");
  await run(["-c", "-p", "again"]);
  expect(readdirSync(folder)).toEqual([]);
  expect(await json(["checkpoints", "--json"])).toMatchObject([{ prompt: "again" }]);
  await run(["redo"]);
  expect(readdirSync(folder)).toHaveLength(1500);
});

test("large rewritten files are counted and compared a few at a time", { timeout: 60_000 }, async () => {
  const lines = (word: string) => Array.from({ length: 40_000 }, (_, n) => `${word} ${n}`.padEnd(70, ".")).join("\n");
  const files = Object.fromEntries(Array.from({ length: 16 }, (_, n) => [`f${n}.txt`, `${n}${lines("old")}`]));
  const { api, run, json } = await testProject({ files, env: MEMORY_CAP });
  api.reply(call("Bash", { command: "sed -i s/old/new/ f*.txt" }), "Rewritten.");
  await run(["-p", "rewrite"]);
  expect(await json(["checkpoints", "--json"])).toMatchObject([{ added: 640_000, removed: 640_000 }]);
  const { status, stdout } = await run(["diff", "1"]);
  expect([status, stdout.match(/^diff --git/gm)?.length]).toEqual([0, 16]);
});

test.each([
  ["is in an ignored folder", "node_modules/patched.js", "rm node_modules/patched.js"],
  ["grows past the limit", "data.txt", "head -c 2000000 /dev/zero >> data.txt"],
])("a file that Write touched at the end of a launch is followed in the next, if it %s", async (_, path, command) => {
  const { api, run, read } = await testProject({ settings: { checkpoints: { maxFileMb: 1 } } });
  api.reply(call("Write", { file_path: path, content: "written" }), "Done.", call("Bash", { command }), "Done.");
  await run(["-p", "write it"]);
  await run(["-c", "-p", "spoil it"]);
  expect(await run(["undo"])).toMatchObject({ status: 0, stdout: expect.stringContaining("1 file written") });
  expect(read(path)).toBe("written");
});
