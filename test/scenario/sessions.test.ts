import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chmodSync, cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { describe, expect, it, vi } from "vitest";
import { call, hold } from "../support/api-server.ts";
import { EXECUTABLE, testProject } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";

async function project(options?: Parameters<typeof testProject>[0]) {
  const made = await testProject(options);
  /** Runs a prompt and gives its session's id. */
  const ask = async (prompt: string, flags: string[] = [], cwd?: string): Promise<string> =>
    (await made.json(["-p", prompt, "--output-format", "json", ...flags], { cwd })).session_id;
  const dataDir = () => join(made.home, "projects", readdirSync(join(made.home, "projects"))[0] ?? "");
  return { ...made, ask, dataDir, logOf: (id: string) => join(dataDir(), "sessions", `${id}.jsonl`) };
}

describe("resuming", () => {
  it("continues the newest session, and resumes by id, by its start and by name", async () => {
    const { api, ask } = await project();
    const id = randomUUID();
    expect(await ask("first", ["-n", "认证 重构", "--session-id", id])).toBe(id);
    const newest = await ask("second");
    expect(await ask("more", ["--continue"])).toBe(newest);
    for (const reference of [id, id.slice(0, 8), "认证 重构"])
      expect(await ask("more", ["--resume", reference])).toBe(id);
    expect(api.last.text).toContain("first");
    expect(api.last.text).not.toContain("second");
  });

  it("hides headless sessions from the list unless --all, and titles them from the first prompt", async () => {
    const { ask, json } = await project();
    const id = await ask("修复  登录\n问题");
    expect(await json(["sessions", "--json"])).toEqual([]);
    expect(await json(["sessions", "--all", "--json"])).toMatchObject([{ id, name: "修复 登录 问题", parent: null }]);
  });

  it("resumes an id from anywhere, in its own folder, and says so", async () => {
    const { api, ask, run, folder, read } = await project();
    const id = await ask("first");
    api.reply(call("Write", { file_path: "here.txt", content: "yes" }));
    expect((await run(["-p", "more", "-r", id], { cwd: tempFolder() })).stderr).toContain(folder);
    expect(read("here.txt")).toBe("yes");
  });

  it("forks into a new id, prints both, carries checkpoints, and leaves the original as it was", async () => {
    const { api, ask, run, json, read } = await project({ files: { a: "one" } });
    api.reply(call("Bash", { command: "echo two > a" }));
    const original = await ask("change it");
    const { stdout, stderr } = await run(["-p", "other way", "-c", "--fork-session", "--output-format", "json"]);
    const fork = JSON.parse(stdout).session_id;
    for (const id of [fork, original]) expect(stderr).toContain(id);
    expect(await json(["sessions", "--all", "--json"])).toMatchObject([
      { id: fork, parent: original, name: "other way" },
      { id: original },
    ]);
    expect(await json(["checkpoints", "--session", original, "--json"])).toHaveLength(1);
    const [first] = await json(["checkpoints", "--session", fork, "--json"]);
    await json(["rewind", first.id, "--session", fork, "--json"]);
    expect(read("a")).toBe("one");
  });

  it("finds the session of a pull request that gh made, or that /pr names", async () => {
    const bin = tempFolder({ gh: "#!/bin/sh\necho https://example.com/o/r/pull/42\n" });
    chmodSync(join(bin, "gh"), 0o755);
    const { api, ask, run } = await project({ env: { PATH: `${bin}:${process.env.PATH}` } });
    api.reply(call("Bash", { command: "gh pr create --fill" }), "made", call("Bash", { command: "gh pr list" }));
    const made = await ask("open a PR");
    const other = await ask("list them");
    await ask("/pr #7", ["-c"]);
    expect(await ask("more", ["--from-pr", "7"])).toBe(other);
    expect(await ask("more", ["--from-pr", "42"])).toBe(made);
    expect(await ask("more", ["--from-pr", "https://example.com/o/r/pull/42/files"])).toBe(made);
    expect((await run(["-p", "x", "--from-pr", "2"])).stderr).toContain("No session is linked");
  });

  it("searches the text of every project, Chinese too, but not keys or the system prompt", async () => {
    const { api, ask, json } = await project();
    api.reply('先改"数据库"结构 (Step 1)');
    const there = await ask("plan", [], tempFolder());
    await ask("other");
    const search = (text: string) => json(["sessions", "--all", "--json", "--search", text]);
    expect(await search('"数据库"结构 (step')).toMatchObject([{ id: there, excerpt: '先改"数据库"结构 (Step 1)' }]);
    for (const text of ["stop_reason", "content", "You are Timeloom"]) expect(await search(text)).toEqual([]);
  });
});

describe("a session reopens", () => {
  it("after kill -9, with the partial reply, and refuses a second writer until then", async () => {
    const { api, start, run, ask, logOf } = await project();
    const id = randomUUID();
    api.reply(hold("Half of a reply"));
    const { child, done } = start(["-p", "go", "--session-id", id]);
    await vi.waitFor(() => expect(readFileSync(logOf(id), "utf8")).toContain("Half of a reply"), { timeout: 20_000 });
    expect(await run(["-p", "me too", "-r", id])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--fork-session"),
    });
    expect(await ask("branch off", ["-r", id, "--fork-session"])).not.toBe(id);
    child.kill("SIGKILL");
    await done;
    await ask("go on", ["-r", id]);
    expect(api.last.text).toContain("Half of a reply");
    expect(api.last.text).not.toMatch(/me too|branch off/);
  });

  it("after a write that did not fit on the disk", async () => {
    const { api, ask, env, folder, logOf } = await project();
    const id = await ask("first");
    const before = readFileSync(logOf(id));
    const limited = `ulimit -f ${Math.ceil(before.length / 1024) + 1}; exec "$@"`;
    const args = ["-c", limited, "-", process.execPath, EXECUTABLE, "-c", "-p", "x".repeat(5000)];
    const { status, stderr } = spawnSync("bash", args, { env, cwd: folder, encoding: "utf8", input: "" });
    expect([status, stderr]).toEqual([1, expect.stringContaining("could not be saved")]);
    expect(readFileSync(logOf(id))).toEqual(before);
    await ask("second", ["-c"]);
    expect(api.last.text).toContain("first");
  });

  it("without its index", async () => {
    const { ask, dataDir } = await project();
    const id = await ask("first");
    writeFileSync(join(dataDir(), "index.jsonl"), "[{");
    expect(await ask("more", ["-c"])).toBe(id);
  });

  it("in a renamed folder, with its checkpoints, while a new folder of the old name starts afresh", async () => {
    const { api, ask, json, run } = await project();
    const top = tempFolder({ "old/a": "one" });
    const [old, renamed] = [join(top, "old"), join(top, "新名")];
    api.reply(call("Bash", { command: "rm a" }));
    const id = await ask("remove it", [], old);
    renameSync(old, renamed);
    await json(["undo", "--json"], { cwd: renamed });
    expect(readFileSync(join(renamed, "a"), "utf8")).toBe("one");
    expect(await ask("more", ["-c"], renamed)).toBe(id);
    cpSync(renamed, old, { recursive: true });
    expect((await run(["-p", "x", "-c"], { cwd: old })).stderr).toContain("no session to continue");
  });

  it("in a folder that was copied away and deleted, once it is relinked", async () => {
    const { ask, run } = await project();
    const top = tempFolder({ "old/a": "one" });
    const [old, copy] = [join(top, "old"), join(top, "copy")];
    const id = await ask("first", [], old);
    cpSync(old, copy, { recursive: true });
    rmSync(old, { recursive: true });
    expect((await run(["-p", "x", "-r", id], { cwd: copy })).stderr).toContain("--relink");
    expect((await run(["sessions", "--relink", old], { cwd: copy })).status).toBe(0);
    expect(await ask("more", ["-c"], copy)).toBe(id);
  });
});

describe("export", () => {
  it("keeps text as text in Markdown, and everything in JSON", async () => {
    const { api, ask, run, json } = await project();
    const reply =
      "**fine**\n\n<script>alert(1)</script>\n\n![x](http://example.com/leak) [y](javascript:alert(1))\n\n```js\nunclosed";
    api.reply(call("Bash", { command: "printf '```\\n<b>out</b>\\033[2J'" }), reply);
    await ask("<img src=x> 你好", ["-n", "<i>name</i>"]);
    await ask("second", ["-c"]);
    const { stdout } = await run(["export"]);
    const html = marked.parse(stdout);
    expect(html).toContain("<strong>fine</strong>");
    expect(html).not.toMatch(/<(script|img|b|i|a)\b/);
    expect(html).toMatch(/unclosed.*<h2>User<\/h2>/s);
    expect(stdout).not.toContain("\x1b");
    const { nodes } = await json(["export", "--json"]);
    expect(nodes.map((node: { body: { content?: { text?: string }[] } }) => node.body.content?.at(-1)?.text)).toContain(
      reply,
    );
  });

  it("writes a file from the command line or /export, and overwrites none", async () => {
    const { ask, run, read } = await project({ files: { "README.md": "mine" } });
    const id = await ask("first");
    await ask("/export 对话.json", ["-c"]);
    expect(JSON.parse(read("对话.json")).id).toBe(id);
    expect((await run(["export", "README.md"])).status).toBe(1);
    expect(read("README.md")).toBe("mine");
  });
});

it("a subcommand loads Timeloom's core once, and through the code cache", async () => {
  const probe = 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));';
  const { run } = await testProject({
    env: { NODE_OPTIONS: `--require ${tempFolder({ "probe.cjs": probe })}/probe.cjs` },
  });
  const { stderr } = await run(["sessions"]);
  expect(stderr).toContain("dist/timeloom.cjs");
  expect(stderr).not.toContain("dist/core-");
});

it("a run loads only those of Node's modules that it uses", async () => {
  const probe = 'process.on("exit", () => console.error(process.moduleLoadList.join("\\n")));';
  const { run } = await testProject({
    env: { NODE_OPTIONS: `--require ${tempFolder({ "probe.cjs": probe })}/probe.cjs` },
  });
  const { stderr } = await run(["sessions"]);
  expect(stderr).toMatch(/^NativeModule crypto$/m);
  expect(stderr).not.toMatch(/^NativeModule (child_process|https?|perf_hooks|v8|worker_threads|zlib)$/m);
});
