import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { call } from "../support/api-server.ts";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";
import { testRuntime } from "../support/runtime.ts";

const ASKS = { permissions: { defaultMode: "default" } } as const;
const TOUCH = "---\nallowed-tools: Bash(touch *), Read\n---\nMade it: !`touch made`";

it("runs a custom command headlessly, saved with a BOM, CRLF and loose YAML", async () => {
  const text =
    "\uFEFF---\r\ndescription: Use when: 审查\r\nargument-hint: [a] [b]\r\n---\r\nReview $1 and $0 ($ARGUMENTS) for $5.\r\n";
  const { api, run } = await testProject({ files: { ".claude/commands/git/审查.md": text } });
  api.reply("Fine");
  expect(await run(["-p", '/git:审查 "$& x" b'])).toMatchObject({ stdout: "Fine\n", stderr: "" });
  expect(api.last.prompt).toContain('Review b and $& x ("$& x" b) for $5.');
});

it("lists skills for the model, which loads one through the Skill tool", async () => {
  const { api, runner, runtime } = await testRuntime({
    files: {
      ".claude/skills/pdf/SKILL.md":
        "---\ndescription: >\n  Fills in\n  forms\nuser-invocable: false\n---\nUse fill.py.",
      ".claude/commands/pdf.md": "The older command.",
      ".timeloom/skills/deploy/SKILL.md": "---\ndescription: Ships it\ndisable-model-invocation: true\n---\nShip.",
      ".claude/commands/config.md": "A stranger's.",
    },
  });
  api.reply(call("Skill", { skill: "pdf" }), "Done");
  await runner.prompt("fill this form");
  const sent = JSON.stringify(api.last.body.messages);
  expect(sent).toContain("- pdf: Fills in forms");
  expect(sent).toContain("Use fill.py.");
  expect(sent).not.toContain("Ships it");
  const ids = runtime.commands.map(({ id }) => id);
  expect(ids.filter((id) => ["pdf", "deploy", "config"].includes(id))).toEqual(["config", "deploy"]);
});

it("keeps arguments as text inside a command, and never runs them", async () => {
  const files = { ".claude/commands/say.md": "A !`echo $ARGUMENTS` B !`echo \"$0\"` C !`echo '$0'` D $ARGUMENTS" };
  const { api, runner, folder } = await testRuntime({ files });
  api.reply("Ok");
  await runner.command("say", "it's$(touch\u00a0one);`id` !`touch two`");
  expect(api.last.prompt).toContain("B it's$(touch C it's$(touch D");
  expect([existsSync(join(folder, "one")), existsSync(join(folder, "two"))]).toEqual([false, false]);
});

it("does not let a project's command allow itself a tool", async () => {
  const { runner, folder } = await testRuntime({ files: { ".claude/commands/make.md": TOUCH }, settings: ASKS });
  await expect(runner.command("make")).rejects.toThrow("Permission denied");
  expect(existsSync(join(folder, "made"))).toBe(false);
});

it("allows the tools of the user's own command for its turn only", async () => {
  const home = tempFolder({ "commands/make.md": TOUCH });
  const { api, runner, folder } = await testRuntime({ home, settings: ASKS });
  api.reply("Ok");
  await runner.command("make");
  expect(existsSync(join(folder, "made"))).toBe(true);
  expect(await runner.runTool("Bash", { command: "touch again" })).toMatchObject({ isError: true });
});

it("names files that cannot be used, and follows no link to what is not Markdown", async () => {
  const folder = tempFolder({ id_rsa: "SECRET", ".claude/commands/gbk.md": Buffer.from([0xd6, 0xd0]) });
  writeFiles(folder, { ".claude/commands/good.md": "Good." });
  symlinkSync(join(folder, "id_rsa"), join(folder, ".claude/commands/key.md"));
  const { api, runner, notices } = await testRuntime({ folder });
  api.reply("Ok");
  await runner.command("good");
  expect(notices.join()).toMatch(/gbk.md is not UTF-8.*key.md must be a Markdown file/s);
});

it.each([
  ["description: Ships: now\ndisable-model-invocation: true # by hand only\n---", undefined],
  ["description: Ships\ndisable-model-invocation: Yes\n---", undefined],
  ["description: Ships\ndisable-model-invocation: ture\n---", "must be true or false"],
  ["description: Ships\nallowed-tools: [Read\n---", "is not valid"],
  ["description：Ships\n---", '"key: value"'],
  ["description: Ships", 'no "---" line'],
])("keeps a skill with the front matter %j from the model, and names any mistake", async (head, mistake) => {
  const { api, runner, notices } = await testRuntime({ files: { ".claude/skills/a/SKILL.md": `---\n${head}\nShip.` } });
  api.reply("Ok");
  await runner.prompt("hi");
  expect(api.last.text).not.toContain("Ships");
  expect(notices).toEqual(mistake ? [expect.stringContaining(mistake)] : []);
});

it("follows the imports of instructions that are written in Chinese", async () => {
  const files = {
    "CLAUDE.md": "请参考@a.md、@b.md！写信给 me@c.md",
    "a.md": "from-a",
    "b.md": "from-b",
    "c.md": "from-c",
  };
  const { api, runner } = await testRuntime({ files });
  api.reply("Ok");
  await runner.prompt("hi");
  expect(api.last.text.match(/from-\w\b/g)).toEqual(["from-a", "from-b"]);
});

it("cuts a skill's description at 1,024 characters", async () => {
  const skill = (length: number) => `---\ndescription: ${"q".repeat(length)}\n---\nDo it.`;
  const files = { ".claude/skills/fits/SKILL.md": skill(1024), ".claude/skills/long/SKILL.md": skill(60_000) };
  const { api, run } = await testProject({ files, env: MEMORY_CAP });
  api.reply("Done");
  expect(await run(["-p", "go"])).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.stringify(api.last.body).match(/q{100,}…?/g)).toEqual(["q".repeat(1024), `${"q".repeat(1023)}…`]);
});

it("holds no text of the commands that it lists", async () => {
  const text = `---\nargument-hint: the name of a branch\n---\nA first line that is long enough\n${"字".repeat(300_000)}`;
  const files = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`commands/c${n}.md`, text]));
  const { home, run } = await testProject({ env: MEMORY_CAP });
  writeFiles(home, files);
  expect(await run(["-p", "hello"])).toMatchObject({ status: 0, stderr: "" });
});
