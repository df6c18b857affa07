import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { call } from "../support/api-server.ts";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";
import { testRuntime } from "../support/runtime.ts";

const on = (command: string, matcher?: string, timeout?: number) => [
  { matcher, hooks: [{ type: "command" as const, command, timeout }] },
];
const prints = (value: object) => `echo '${JSON.stringify(value)}'`;
const letters = (count: number) => `head -c ${count} /dev/zero | tr '\\0' q`;
const TOUCH = { command: "touch made" };

it.each([
  ["exit status 2", on("echo not today >&2; exit 2", "Edit|Bash"), "not today"],
  [
    "a JSON denial",
    on(prints({ hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "no" } })),
    "says: no",
  ],
  ["a request to ask", on(prints({ hookSpecificOutput: { permissionDecision: "ask" } }), "^Ba"), "needs approval"],
  ["a time-out", on("sleep 60", "*", 0.1), "timeout"],
  ["a missing script", on("./no-such-guard"), "exit 127"],
  ["too long a denial", on(`printf '{"decision":"block","reason":"'; ${letters(2e6)}; echo '"}'`), "over 1,000,000"],
  ["a broken matcher", on("true", "("), "Invalid regular expression"],
])("PreToolUse refuses a call on %s", async (_, PreToolUse, said) => {
  const { runner, folder } = await testRuntime({ settings: { hooks: { PreToolUse } } });
  expect(await runner.runTool("Bash", TOUCH)).toMatchObject({ isError: true, content: expect.stringContaining(said) });
  expect(existsSync(join(folder, "made"))).toBe(false);
});

it("PreToolUse gets the call as JSON, can change it, and does not block with exit status 1", async () => {
  const changes = prints({ hookSpecificOutput: { updatedInput: { command: "echo changed" } } });
  const PreToolUse = [...on(`cat > seen; ${changes}`), ...on("echo oops >&2; exit 1"), ...on("exit 2", "Bas")];
  const { runner, folder, notices } = await testRuntime({ settings: { hooks: { PreToolUse } } });
  expect(JSON.stringify(await runner.runTool("Bash", TOUCH))).toContain("changed");
  expect(JSON.parse(readFileSync(join(folder, "seen"), "utf8"))).toMatchObject({
    hook_event_name: "PreToolUse",
    session_id: runner.id,
    cwd: folder,
    tool_name: "Bash",
    tool_input: TOUCH,
  });
  expect(notices.join()).toContain("exit 1 oops");
});

it("gives the model what hooks print, lets Stop keep it working, and lets a prompt be refused", async () => {
  const hooks = {
    SessionStart: on("echo from-start", "startup"),
    UserPromptSubmit: on("if grep -q secret; then echo no secrets >&2; exit 2; fi; echo from-submit"),
    Stop: on(`grep -q '"stop_hook_active":true' || { echo run the tests >&2; exit 2; }`),
    PreCompact: on("echo not now >&2; exit 2", "manual"),
  };
  const { runner, api } = await testRuntime({ settings: { hooks } });
  api.reply("First", "Second");
  expect(await runner.prompt("hello")).toMatchObject({ text: "Second", requests: 2 });
  expect(JSON.stringify(api.last.body.messages)).toMatch(/from-start.*from-submit.*run the tests/);
  expect(await runner.prompt("a secret")).toMatchObject({ ended: "failed", error: "no secrets" });
  await expect(runner.compact()).rejects.toThrow("not now");
});

it("ends a running hook when the turn is interrupted", async () => {
  const { runner, folder } = await testRuntime({
    settings: { hooks: { UserPromptSubmit: on("echo $$ > pid; sleep 60") } },
  });
  const turn = runner.prompt("hello");
  const pid = () => Number(readFileSync(join(folder, "pid"), "utf8"));
  await vi.waitFor(() => expect(pid()).toBeGreaterThan(0), { timeout: 20_000 });
  runner.interrupt();
  expect(await turn).toMatchObject({ ended: "interrupted" });
  await vi.waitFor(() => expect(() => process.kill(pid(), 0)).toThrow("ESRCH"), { timeout: 20_000 });
});

it("runs a project's Claude Code hooks only once trusted, and rewinds what a formatter changed", async () => {
  const hooks = { PostToolUse: on("echo formatted > a.txt", "Bash"), SessionEnd: on("echo end >> ~/ends") };
  const { api, run, json, read, userHome } = await testProject({
    files: { ".claude/settings.json": JSON.stringify({ hooks }), "a.txt": "old\n" },
  });
  api.reply(call("Bash", { command: "true" }), "Done", call("Bash", { command: "echo raw > a.txt" }), "Done");
  expect((await run(["-p", "one"])).stderr).toContain("Not trusted");
  expect(read("a.txt")).toBe("old\n");

  await run(["config", "trust"]);
  await run(["-p", "two"]);
  expect(read("a.txt")).toBe("formatted\n");
  const [checkpoint] = await json(["checkpoints", "--json"]);
  expect(await run(["rewind", checkpoint.id])).toMatchObject({ status: 0 });
  expect(read("a.txt")).toBe("old\n");
  expect(readFileSync(join(userHome, "ends"), "utf8")).toBe("end\n");
});

/** A runtime whose hooks come from the user's Claude Code settings. */
function withClaudeHook(hook: object, more: object = {}) {
  const settings = { hooks: { PreToolUse: [{ hooks: [{ type: "command", ...hook }] }] }, ...more };
  return testRuntime({ env: { CLAUDE_CONFIG_DIR: tempFolder({ "settings.json": JSON.stringify(settings) }) } });
}

it.each([
  ["Bash(rm *)", "Bash", { command: "true && env rm -f x" }, true],
  ["Bash(rm *)", "Bash", { command: "echo rm x" }, false],
  ["Bash(rm *)", "Write", { file_path: "rm", content: "" }, false],
  ["Edit(*.ts)", "Write", { file_path: "a.ts", content: "" }, true],
  ["Edit(*.ts)", "Write", { file_path: "a.js", content: "" }, false],
])("a hook with the condition %s, on %s %j, runs: %s", async (rule, tool, input, runs) => {
  const { runner } = await withClaudeHook({ if: rule, command: "exit 2" });
  expect((await runner.runTool(tool, input)).isError === true).toBe(runs);
});

it("gives a hook its `args` as they stand, and blocks on its failure when asked to", async () => {
  const args = ["-c", 'echo "$0" >&2; exit 1', `\${CLAUDE_PROJECT_DIR}/it's $HOME`];
  const { runner, folder } = await withClaudeHook({ command: "sh", args, onFailure: "block" });
  const said = expect.stringContaining(`exit 1 ${folder}/it's $HOME`);
  expect(await runner.runTool("Bash", TOUCH)).toMatchObject({ isError: true, content: said });
});

it("does not wait for an `async` hook, and shows what it objects to", async () => {
  const command = "until [ -e made ]; do sleep 0.05; done; echo too late >&2; exit 2";
  const { runner, notices } = await withClaudeHook({ command, async: true });
  expect((await runner.runTool("Bash", TOUCH)).isError).toBeUndefined();
  await vi.waitFor(() => expect(notices).toEqual(["too late"]), { timeout: 20_000 });
});

it("runs no hook under disableAllHooks", async () => {
  const { runner } = await withClaudeHook({ command: "exit 2" }, { disableAllHooks: true });
  expect((await runner.runTool("Bash", TOUCH)).isError).toBeUndefined();
});

it("names once, and in /hooks, the hooks of Claude Code that cannot run", async () => {
  const hooks = {
    PreToolUse: [
      {
        matcher: "Bash",
        hooks: [
          { type: "prompt", prompt: "Safe?" },
          { type: "command", command: "true" },
        ],
      },
    ],
    Stop: [{ hooks: [{ type: "agent", prompt: "Done?" }] }],
    ConfigChange: on("true"),
  };
  const claude = tempFolder({ "settings.json": JSON.stringify({ hooks }) });
  const { runner, runtime, notices } = await testRuntime({ env: { CLAUDE_CONFIG_DIR: claude } });
  await runtime.plugins.reload();
  await runtime.sessions.create();
  await runtime.settings.set("theme", "light");
  const named = /settings\.json: .*: PreToolUse Bash \(prompt\), Stop \(agent\), ConfigChange \(command\)$/;
  expect(notices).toEqual([expect.stringMatching(named)]);
  expect(await runner.command("hooks")).toEqual(["PreToolUse  Bash  true", notices[0]]);
});

it.each([
  [30_000, ""],
  [200_000_000, "The text of a UserPromptSubmit hook is cut at 30,000 characters.\n"],
])("gives the model 30,000 of a hook's %i characters", async (count, stderr) => {
  const settings = { hooks: { UserPromptSubmit: on(letters(count)) } };
  const { api, run } = await testProject({ settings, env: MEMORY_CAP });
  api.reply("Done");
  expect(await run(["-p", "go"])).toMatchObject({ status: 0, stderr });
  expect(api.last.text.match(/q{100,}/g)).toEqual(["q".repeat(30_000)]);
});
