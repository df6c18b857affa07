import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { PermissionGate } from "../../../src/core/permissions/gate.ts";
import type { Verdict } from "../../../src/core/permissions/types.ts";
import { writeFiles } from "../../support/folders.ts";
import { gateFixture } from "./fixture.ts";

async function decisions(...verdicts: Promise<Verdict>[]) {
  return (await Promise.all(verdicts)).map(({ decision }) => decision).join(" ");
}

test.each([
  ["default", "allow ask ask ask ask"],
  ["acceptEdits", "allow ask allow ask ask"],
  ["plan", "allow ask deny deny ask"],
  ["bypassPermissions", "allow allow allow allow allow"],
] as const)("%s mode on reads, edits and commands, inside and outside", async (defaultMode, expected) => {
  const { read, write, bash } = gateFixture({ defaultMode });
  const outside = "../outside/notes.txt";
  expect(await decisions(read("src/a.ts"), read(outside), write("src/a.ts"), write(outside), bash("ls"))).toBe(
    expected,
  );
});

test("dontAsk refuses what would ask", async () => {
  const { gate, bash } = gateFixture({ defaultMode: "dontAsk" });
  expect(gate.finalVerdict(await bash("ls")).decision).toBe("deny");
});

test("links are judged by where they lead, dangling ones too", async () => {
  const { read, write, root, folder } = gateFixture({
    defaultMode: "acceptEdits",
    allow: ["Edit(out/**)"],
    deny: ["Read(./secrets/**)"],
  });
  symlinkSync(`${folder}/outside`, `${root}/out`);
  symlinkSync("../outside/new.txt", `${root}/dangling`);
  symlinkSync("secrets/key", `${root}/key`);
  symlinkSync("loop", `${root}/loop`);
  const verdicts = [read("out/notes.txt"), write("out/new"), write("dangling"), read("key"), read("loop")];
  expect(await decisions(...verdicts)).toBe("ask ask ask deny allow");
});

test.each([
  ".timeloom/settings.json",
  ".timeloom/plugins/x.ts",
  ".claude/settings.json",
  ".mcp.json",
  ".git/config",
  "sub/.GIT/hooks/x",
  "../home/settings.json",
])("changing %s asks even when edits are accepted and allowed", async (path) => {
  const verdict = await gateFixture({ defaultMode: "acceptEdits", allow: ["Edit"] }).write(path);
  expect([verdict.decision, verdict.suggestions]).toEqual(["ask", undefined]);
});

test("settings that are kept behind a link are guarded at their target", async () => {
  const { write, root } = gateFixture({ defaultMode: "acceptEdits" });
  symlinkSync("src", `${root}/.timeloom`);
  expect((await write("src/settings.json")).decision).toBe("ask");
});

test("a git hook or a plugin that is a link into the project is guarded at its target", async () => {
  const { write, root, home } = gateFixture({ defaultMode: "acceptEdits" });
  writeFiles(home, { "plugins/.keep": "" });
  symlinkSync("../../scripts/check", `${root}/.git/hooks/pre-commit`);
  symlinkSync(`${root}/mine`, `${home}/plugins/mine`);
  expect(await decisions(write("scripts/check"), write("mine/index.ts"), write("scripts/other"))).toBe("ask ask allow");
});

test.each(["tools/钩子 ; shared", '"tools/钩子"\r'])("the hooks in core.hooksPath = %j are guarded", async (value) => {
  const { write, root } = gateFixture({ defaultMode: "acceptEdits" });
  writeFiles(root, { ".git/HEAD": "ref: refs/heads/main\n", ".git/config": `[core]\n\thooksPath = ${value}\n` });
  expect(await decisions(write("tools/钩子/pre-commit"), write("tools/build"))).toBe("ask allow");
});

test("a branch's folder is open though it lies in the home folder, and the project's rules carry over", async () => {
  const { write, read, home, root, options } = gateFixture({ defaultMode: "acceptEdits" }, { branch: true });
  await options.settings.append("permissions.deny", ["Read(/secrets/**)", `Edit(/${root}/locked)`], "project");
  const verdicts = [
    write("src/a.ts"),
    write(".git/hooks/x"),
    read(`${home}/credentials.json`),
    read("secrets/key"),
    write("locked"),
  ];
  expect(await decisions(...verdicts, write(`${root}/a`))).toBe("allow ask ask deny deny deny");
});

test("path rules follow gitignore", async () => {
  const { read } = gateFixture({ deny: ["Read(.env)", "Read(./top.txt)", "Read(*.pem)", "Read(资料/*.md)"] });
  const paths = ["a/.env", "top.txt", "a/top.txt", "a/b.PEM", "资料/说明.md", ".env.example"];
  expect(await decisions(...paths.map(read))).toBe("deny deny allow deny deny allow");
});

test("an added folder counts as the project", async () => {
  expect((await gateFixture({ additionalDirectories: ["../outside"] }).read("../outside/notes.txt")).decision).toBe(
    "allow",
  );
});

test("hosts, agents and MCP servers are matched by name", async () => {
  const { judge } = gateFixture({
    allow: ["WebFetch(domain:*.example.com)", "mcp__db"],
    deny: ["Task(Explore)", "mcp__db__drop", "mcp__a.b"],
  });
  const fetch = (url: string) => judge("WebFetch", "read", { kind: "url", url });
  expect(await decisions(fetch("https://A.example.com/x"), fetch("https://a.example.com@b.test/"))).toBe("allow ask");
  const tools = ["mcp__db__query", "mcp__db__drop", "mcp__db2__query", "mcp__a_b__c"].map((name) =>
    judge(name, "exec"),
  );
  expect(await decisions(...tools, judge("Agent", "read", { kind: "name", name: "Explore" }))).toBe(
    "allow deny ask deny deny",
  );
});

test("a session's grants reach its subagents and no other session", async () => {
  const { gate, options } = gateFixture();
  await gate.grant(["Bash(ls)"], "session");
  expect(new PermissionGate({ ...options, parent: gate }).rules()).toHaveLength(1);
  expect(new PermissionGate(options).rules()).toHaveLength(0);
});

test("always is saved and trusted, without trusting what a stranger put in the same file", async () => {
  const { gate, root, open } = gateFixture();
  writeFiles(root, { ".timeloom/settings.local.json": '{"permissions":{"allow":["Bash"]}}' });
  await gate.grant(["Bash(ls *)"], "always");
  expect(open().current.permissions.allow).toEqual(["Bash(ls *)"]);
});
