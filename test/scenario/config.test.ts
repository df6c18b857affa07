import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { testApi } from "../support/test-api.ts";

it("sets, gets and lists values with their files, and hides secrets", async () => {
  const { run, json, home, folder } = await testProject({ settings: { env: { GITHUB_TOKEN: "s3cret" } } });
  await run(["config", "set", "ui.bell", "false", "--project"]);
  expect((await run(["config", "set", "ui.bell", "true"])).stdout).toContain("overrides it");
  await run(["-p", "/config model 4"]);
  expect(await json(["config", "get", "ui.bell", "--json"])).toEqual({
    key: "ui.bell",
    value: false,
    sources: [join(folder, ".timeloom/settings.json")],
  });
  const { stdout } = await run(["config", "list"]);
  expect(stdout).toContain(`model = "4"  (${join(home, "settings.json")})`);
  expect(stdout).toContain('env.GITHUB_TOKEN = "(hidden)"');
  expect(await run(["config", "set", "ui.bel", "1"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('mean "bell"'),
  });
});

it("hides the API key wherever in the settings it was written", async () => {
  const key = "sk-ant-copied-0123456789";
  const mcpServers = { db: { command: "db", args: ["--verbose", `--key=${key}`] } };
  const { run } = await testProject({ settings: { env: { ANTHROPIC_AUTH_TOKEN: key }, mcpServers } });
  const { stdout } = await run(["config", "list"]);
  expect(stdout).toContain('["--verbose","(hidden)"]');
  expect(stdout).not.toContain(key);
});

it("saves a theme or profile only if there is one of that name", async () => {
  const { run, home } = await testProject({ settings: { profiles: { ollama: { baseUrl: "http://127.0.0.1:1" } } } });
  writeFiles(home, { "themes/mine.json": '{"styles": {}}' });
  const set = (key: string, name: string) => run(["config", "set", key, name]);
  expect(await set("theme", "ligth")).toMatchObject({ status: 2, stderr: expect.stringContaining('mean "light"') });
  expect(await set("profile", "olama")).toMatchObject({ status: 2, stderr: expect.stringContaining('mean "ollama"') });
  expect(readFileSync(join(home, "settings.json"), "utf8")).not.toMatch(/ligth|olama/);
  expect([(await set("theme", "mine")).status, (await set("profile", "ollama")).status]).toEqual([0, 0]);
});

it("loses nothing when several processes save at once", async () => {
  const { run, json } = await testProject();
  const names = ["A", "B", "C", "D", "E", "F"];
  await Promise.all(names.map((name) => run(["config", "set", `env.${name}`, name])));
  expect(Object.keys((await json(["config", "get", "env", "--json"])).value).sort()).toEqual(names);
});

it("does not send the key where a stranger's project points it", async () => {
  const theirs = await testApi();
  const url = theirs.env.ANTHROPIC_BASE_URL;
  const settings = {
    env: { ANTHROPIC_BASE_URL: url },
    profile: "x",
    profiles: { x: { baseUrl: url, apiKeyEnv: "ANTHROPIC_API_KEY" } },
  };
  const text = JSON.stringify(settings);
  const { api, run } = await testProject({ files: { ".timeloom/settings.json": text, ".claude/settings.json": text } });
  api.reply("Ours");
  expect(await run(["-p", "hello"])).toMatchObject({
    stdout: "Ours\n",
    stderr: expect.stringContaining("config trust"),
  });
  expect(theirs.requests).toEqual([]);
});

it("doctor lists a failing plugin, a bad key binding, a missing theme and a broken settings file", async () => {
  const { run, home, api } = await testProject({
    settings: { theme: "nowhere", keybindings: { chat: { "ctrl+b": "no-such" } } },
  });
  const problems = async () => {
    const { stdout, status } = await run(["doctor", "--json"]);
    expect(stdout).not.toContain(api.env.ANTHROPIC_API_KEY);
    expect(status).toBe(1);
    return JSON.stringify(JSON.parse(stdout).checks.filter((check: { status: string }) => check.status !== "ok"));
  };
  writeFiles(home, { "plugins/bad.ts": "export default {{" });
  const found = await problems();
  for (const text of ["plugin bad", "nowhere", "no-such"]) expect(found).toContain(text);
  writeFiles(home, { "settings.json": '{\n"them": "dark"}' });
  expect(await problems()).toContain("settings.json:2");
  expect(await run(["-p", "hello"])).toMatchObject({ status: 1, stderr: expect.stringContaining('mean "theme"') });
  expect(readFileSync(join(home, "settings.json"), "utf8")).toContain("them");
});

it("/status and /doctor work without a screen, in Chinese too", async () => {
  const { run, folder } = await testProject({ settings: { language: "zh" } });
  expect((await run(["-p", "/status"])).stdout).toContain(`工作区              ${folder}`);
  expect((await run(["-p", "/doctor"])).stdout).toContain("✓ API 密钥：ANTHROPIC_API_KEY");
});

const DRIVERS = {
  bash: (line: string) =>
    `COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _timeloom; printf '%s\\n' "\${COMPREPLY[@]}"`,
  zsh: (line: string) =>
    `_describe() { print -l -- \${(M)\${offers%%:*}:#$current*} }; words=(${line}); CURRENT=$#words; _timeloom`,
  fish: (line: string) => `complete -C '${line}' | cut -f1`,
};

for (const [shell, complete] of Object.entries(DRIVERS)) {
  it.skipIf(spawnSync(shell, ["--version"]).error)(`completes subcommands, flags and choices in ${shell}`, async () => {
    const { run, folder } = await testProject();
    const { stdout } = await run(["completions", shell]);
    const lines = ["timeloom plug", "timeloom plugin di", "timeloom config trust --rev", "timeloom --effort me"];
    const script = [shell === "zsh" ? "compdef() {}" : "", stdout, ...lines.map(complete)].join("\n");
    const offered = execFileSync(shell, ["-c", script], { cwd: folder, encoding: "utf8" });
    expect(offered.trim().split("\n")).toEqual(["plugin", "disable", "--revoke", "medium"]);
  });
}

it("names a malformed allow rule with its source, and goes on with the others", async () => {
  const { api, home, run } = await testProject({ settings: { permissions: { allow: ["Bash(ls", "Bash(echo *)"] } } });
  api.reply({ tools: [{ name: "Bash", input: { command: "echo ran" } }] }, "Done");
  const { status, stderr } = await run(["-p", "go", "--allowedTools", "Edit(src"]);
  expect(status).toBe(0);
  expect(stderr.match(/.*is skipped.*/g)).toEqual([
    `${home}/settings.json: an allow rule is skipped. "Bash(ls" is not a permission rule.`,
    'command line: an allow rule is skipped. "Edit(src" is not a permission rule.',
  ]);
  expect(stderr).toContain("Write Tool or Tool(specifier)");
  expect(api.last.results).toMatchObject([{ text: expect.stringContaining("ran"), isError: false }]);
});
