import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Shell, type ShellOptions } from "../../../src/core/shell/run.ts";
import { tempFolder } from "../../support/folders.ts";

function open(options: Partial<ShellOptions> = {}) {
  const folder = tempFolder();
  const settings = { current: { env: {}, profiles: {} } };
  const shell = new Shell({ workspace: () => folder, env: { PATH: process.env.PATH }, settings, ...options });
  onTestFinished(() => shell.close());
  return { shell, folder };
}

function isRunning(pid: string) {
  const listing = execFileSync("sh", ["-c", `ps -o stat= -p ${Number(pid)} || true`], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(listing);
}

test("gives the status and both streams in the order written", async () => {
  const result = await open().shell.run("echo 一; echo two > /dev/stderr; wait; printf 'a\\0'; exit 7");
  expect(result).toMatchObject({ ended: "exited", exitCode: 7, output: "一\ntwo\na\0" });
});

test("passes input, and keeps errors apart on request", async () => {
  const result = await open().shell.run("cat; echo bad >&2", { input: "in", separateErrors: true });
  expect(result).toMatchObject({ exitCode: 0, output: "in", errors: "bad\n" });
});

test("keeps the two ends of 50 MB of output", async () => {
  const result = await open().shell.run("echo first; yes | head -c 50000000; echo last", { maxOutput: 100 });
  expect(result.output).toMatch(/^first\n.{0,50}49999911 characters left out.{0,55}last\n$/s);
});

test("an abort ends the whole group, even a member that ignores SIGTERM", async () => {
  const stop = new AbortController();
  const command = `sh -c 'trap "" TERM; echo $$; exec sleep 100' & wait`;
  const result = await open().shell.run(command, { signal: stop.signal, onOutput: () => stop.abort() });
  expect(result.ended).toBe("aborted");
  await expect.poll(() => isRunning(result.output)).toBe(false);
});

test("a time limit stops the command", async () => {
  expect(await open().shell.run("sleep 100", { timeoutMs: 20 })).toMatchObject({ ended: "timeout" });
});

test("a job left in the background does not hold up the result, and ends with the session", async () => {
  const { shell } = open();
  const { output } = await shell.run("sleep 100 & echo $!");
  expect(isRunning(output)).toBe(true);
  await shell.close();
  await expect.poll(() => isRunning(output)).toBe(false);
});

test("no key reaches a child under any name, while the env setting does", async () => {
  const key = "secret-key-0123456789";
  const env = { PATH: process.env.PATH, ANTHROPIC_API_KEY: key, COPY: `Bearer ${key}`, KIMI: "secret" };
  const current = {
    env: { GREETING: "你好", ANTHROPIC_AUTH_TOKEN: "secret" },
    profiles: { kimi: { apiKeyEnv: "KIMI" } },
  };
  const { output } = await open({ env, settings: { current } }).shell.run("env");
  expect(output).toContain("GREETING=你好");
  expect(output).not.toContain("secret");
});

test("a failing spawn hook starts nothing", async () => {
  const { shell, folder } = open({ prepare: () => Promise.reject(new Error("no")) });
  await expect(shell.run("touch made")).rejects.toThrow("no");
  expect(existsSync(join(folder, "made"))).toBe(false);
});

test("what cannot start is refused with its cause", async () => {
  const { shell, folder } = open();
  await expect(shell.run("true", { cwd: join(folder, "gone") })).rejects.toThrow("no longer exists");
  await expect(shell.run("#".repeat(200_000))).rejects.toThrow("128 KB");
});

/** A shell whose bash for the next command has been started, and the process group of that bash. */
async function standingBy(options: Partial<ShellOptions> = {}) {
  const opened = open(options);
  const before = children();
  opened.shell.standBy();
  const started = () => children().filter((line) => !before.includes(line) && line.includes("timeloom_mark"));
  await expect.poll(started).toHaveLength(1);
  return { ...opened, group: String(Number.parseInt(started().join(), 10)) };
}

function children() {
  const listing = execFileSync("ps", ["-A", "-o", "ppid=,pid=,args="], { encoding: "utf8" });
  return listing.split("\n").flatMap((line) => new RegExp(`^\\s*${process.pid}\\s+(.*)`).exec(line)?.[1] ?? []);
}

test("a command runs in the bash that was started ahead, with every byte of it kept", async () => {
  const { shell, group } = await standingBy();
  const result = await shell.run(`cat <<'END'\n中文 \\x41 \\\\ %s $HOME\nEND\necho $$`);
  expect(result.output).toBe(`中文 \\x41 \\\\ %s $HOME\n${group}\n`);
});

test("that bash is not used once the folder has been made anew", async () => {
  const { shell, folder, group } = await standingBy();
  rmSync(folder, { recursive: true });
  mkdirSync(folder);
  expect(await shell.run("touch made")).toMatchObject({ exitCode: 0 });
  expect(existsSync(join(folder, "made"))).toBe(true);
  await expect.poll(() => isRunning(group)).toBe(false);
});

test("that bash is not used once the settings give another environment", async () => {
  const settings = { current: { env: { WORD: "old" }, profiles: {} } };
  const { shell } = await standingBy({ settings });
  settings.current.env = { WORD: "new" };
  expect((await shell.run("echo $WORD")).output).toBe("new\n");
});

test("that bash ends with the session", async () => {
  const { shell, group } = await standingBy();
  await shell.close();
  await expect.poll(() => isRunning(group)).toBe(false);
});
