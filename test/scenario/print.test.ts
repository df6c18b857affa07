import { execFile } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { API_KEY, call, failure, hold } from "../support/api-server.ts";
import { EXECUTABLE, testProject } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";
import { testApi } from "../support/test-api.ts";

describe("-p", () => {
  it("prints the reply, with piped text joined to the prompt and escapes made harmless", async () => {
    const { api, run } = await testProject();
    api.reply("好的 \x1b]0;title\x07");
    expect(await run(["-p", "explain"], { input: "\ufeff日志\r\n" })).toEqual({
      status: 0,
      stderr: "",
      stdout: "好的 \\u001b]0;title\\u0007\n",
    });
    expect(api.last.prompt).toContain("explain\n\n日志");
  });

  it("goes on when a program leaves its input open, and waits for a slow pipe", async () => {
    const { api, env, folder } = await testProject();
    const options = { env, cwd: folder };
    const slowly = '(sleep 4; echo late) | "$@"';
    const [leftOpen] = await Promise.all([
      promisify(execFile)(process.execPath, [EXECUTABLE, "-p", "first"], options),
      promisify(execFile)("bash", ["--norc", "-c", slowly, "-", process.execPath, EXECUTABLE, "-p", "second"], options),
    ]);
    expect(leftOpen).toEqual({ stdout: "Done.\n", stderr: expect.stringContaining("left out") });
    expect(api.requests.map(({ prompt }) => prompt)).toContainEqual(expect.stringContaining("second\n\nlate"));
  });

  it("names an old Node, and does nothing under it", async () => {
    const { api, env, folder } = await testProject();
    const older = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "24.0.0" })';
    const run = promisify(execFile)(process.execPath, ["--import", older, EXECUTABLE, "-p", "hi"], {
      env,
      cwd: folder,
    });
    await expect(run).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining("needs Node 26 or later") });
    expect(api.requests).toEqual([]);
  });

  it("never takes piped text for a command", async () => {
    const { api, run, folder } = await testProject();
    await run(["-p"], { input: "!touch made" });
    await run(["-p", "!true"], { input: "touch made" });
    expect(api.requests.map(({ prompt }) => prompt)).toEqual([expect.stringContaining("!touch made")]);
    expect(existsSync(join(folder, "made"))).toBe(false);
  });

  it("prints one result as json, and every message as stream-json", async () => {
    const { api, json, run } = await testProject();
    expect(await json(["-p", "hi", "--output-format", "json"])).toMatchObject({
      type: "result",
      subtype: "success",
      is_error: false,
      result: "Done.",
      session_id: expect.any(String),
      num_turns: 1,
      usage: { output_tokens: expect.any(Number) },
      total_cost_usd: expect.any(Number),
      duration_ms: expect.any(Number),
    });
    api.reply(call("Bash", { command: "echo hi" }));
    const { stdout } = await run(["-p", "hi", "--output-format", "stream-json"]);
    const events = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(events.map(({ type }) => type)).toEqual(["system", "assistant", "user", "assistant", "result"]);
    expect(events[2].message.content[0]).toMatchObject({
      type: "tool_result",
      content: [{ text: expect.stringContaining("hi") }],
    });
  });

  it("refuses what it cannot ask about, unless a flag allows it", async () => {
    const { api, json, folder } = await testProject({ settings: { permissions: {} } });
    const write = call("Write", { file_path: "a", content: "a" });
    api.reply(write, "no", write);
    expect((await json(["-p", "go", "--output-format", "json"])).permission_denials).toMatchObject([
      { tool_name: "Write" },
    ]);
    expect(existsSync(join(folder, "a"))).toBe(false);
    await json(["-p", "go", "--output-format", "json", "--allowed-tools", "Edit,Bash(npm test)"]);
    expect(existsSync(join(folder, "a"))).toBe(true);
  });

  it("stops at --max-turns, and passes on --model and --append-system-prompt", async () => {
    const { api, run } = await testProject();
    api.fallback = call("Bash", { command: "true" });
    const flags = [
      "--max-turns",
      "2",
      "--model",
      "claude-sonnet-5-5",
      "--append-system-prompt",
      "Be terse.",
      "--output-format",
      "json",
    ];
    const { status, stdout } = await run(["-p", "go", ...flags]);
    expect([status, JSON.parse(stdout).subtype, api.requests.length]).toEqual([1, "error_max_turns", 2]);
    expect([api.last.body.model, api.last.system.endsWith("Be terse.")]).toEqual(["claude-sonnet-5-5", true]);
  });

  it("shows retries, and keeps the session when it is interrupted", async () => {
    const { api, start, run } = await testProject();
    api.reply(failure(529), hold("So far"));
    const { child, done } = start(["-p", "remember 紫色"]);
    await api.request(2);
    child.kill("SIGINT");
    expect(await done).toMatchObject({ status: 1, stderr: expect.stringMatching(/Trying again.*Interrupted/s) });
    await run(["-c", "-p", "what colour?"]);
    expect(api.last.text).toContain("remember 紫色");
  });

  it("stores nothing that others can read", async () => {
    const { api, run, userHome } = await testProject();
    const home = join(userHome, "fresh");
    api.reply(call("Bash", { command: "echo a > a" }));
    await run(["-p", "go", "--allowedTools", "Bash"], { env: { TIMELOOM_HOME: home } });
    const paths = ["", ...readdirSync(home, { recursive: true, encoding: "utf8" })];
    expect(paths.length).toBeGreaterThan(5);
    expect(paths.filter((path) => statSync(join(home, path)).mode & 0o077)).toEqual([]);
  });
});

describe("one clear message and no stack for", () => {
  it.each([
    ["an unknown flag", ["--contnue"], 2, /unknown option.*--continue/s],
    ["a missing terminal", [], 1, /needs a terminal.*-p/s],
    ["a missing prompt", ["-p"], 2, /no prompt/],
    ["a bad value", ["-p", "x", "--max-turns", "0"], 2, /whole number/],
    ["an id that is a path", ["-p", "x", "--session-id", "../x"], 2, /UUID/],
    ["an unknown id", ["-p", "x", "-r", "abc"], 1, /^No conversation found with session ID: abc\n/],
    ["nothing to continue", ["-p", "x", "-c"], 1, /no session to continue/],
    ["a fork of nothing", ["-p", "x", "--fork-session"], 2, /--continue or --resume/],
  ])("%s", async (_, args, status, message) => {
    const result = await (await testProject()).run(args);
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  });

  it("a bad key, which is not repeated", async () => {
    const { run } = await testProject({
      api: await testApi({ key: "another", allowRejections: true }),
      env: { ANTHROPIC_API_KEY: API_KEY },
    });
    const { status, stderr } = await run(["-p", "hi"]);
    expect([status, stderr.includes(API_KEY)]).toEqual([1, false]);
    expect(stderr).toContain("ANTHROPIC_API_KEY");
  });

  it("an endpoint that is down, and the prompt is kept", async () => {
    const { api, run, json } = await testProject({ settings: { network: { maxRetries: 0 } } });
    const { host } = new URL(api.url);
    await api.close();
    expect(await run(["-p", "precious words"])).toMatchObject({ status: 1, stderr: expect.stringContaining(host) });
    expect(await json(["checkpoints", "--json"])).toMatchObject([{ prompt: "precious words" }]);
  });

  it("piped input that is not UTF-8, or too large", async () => {
    const { run } = await testProject();
    expect((await run(["-p", "x"], { input: Buffer.from([0xd6, 0xd0]) })).stderr).toContain("not UTF-8");
    expect((await run(["-p", "x"], { input: Buffer.alloc(11 * 2 ** 20, "a") })).stderr).toContain("over 10 MB");
  });

  it("a data folder that cannot be written", async () => {
    const { run } = await testProject();
    const TIMELOOM_HOME = join(tempFolder({ file: "" }), "file", "home");
    expect(await run(["-p", "x"], { env: { TIMELOOM_HOME } })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("TIMELOOM_HOME"),
    });
  });
});

it("`help` prints the help, unless it begins a prompt", async () => {
  const { run, api } = await testProject();
  expect((await run(["help"])).stdout).toMatch(/^Usage: timeloom \[/);
  expect((await run(["help", "rewind"])).stdout).toMatch(/^Usage: timeloom rewind/);
  api.reply("Gladly.");
  expect((await run(["help", "me", "-p"])).stdout).toBe("Gladly.\n");
});
