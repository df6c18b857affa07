import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, it } from "vitest";
import { packageRoot } from "../../src/core/install.ts";
import { call } from "../support/api-server.ts";
import { type ProjectOptions, testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { installPacked } from "../support/packed.ts";
import { inProject, launch } from "../support/terminal.ts";

let packed = "";
beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), "timeloom-packed-"));
  packed = installPacked(folder);
  return () => rmSync(folder, { recursive: true });
}, 180_000);

/** A project on the packed copy, with one of the examples that it ships installed. */
async function packedProject(example: string | undefined, options?: ProjectOptions) {
  const project = await testProject(options);
  const program = join(packed, "dist/timeloom.cjs");
  async function node(args: string[], cwd = project.folder) {
    const running = promisify(execFile)(process.execPath, args, { cwd, env: project.env });
    running.child.stdin?.end();
    return (await running).stdout;
  }
  const timeloom = (...args: string[]) => node([program, ...args]);
  if (example) await timeloom("plugin", "install", join(packed, "examples", example));
  return { ...project, program, node, timeloom };
}

it("the tool example gives the model a file's commits", async () => {
  const { timeloom, api } = await packedProject("git-log.ts", { files: { "a b.txt": "" } });
  await timeloom("-p", "!git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm 初版");
  api.reply(call("GitLog", { path: "a b.txt" }), "Done");
  await timeloom("-p", "who changed it?");
  expect(JSON.stringify(api.last.results)).toContain("初版");
});

it("the compactor example replaces the conversation with its prompts", async () => {
  const { timeloom, api } = await packedProject("prompts-only.ts", {
    settings: { compaction: { strategy: "prompts-only" } },
  });
  api.reply("A long answer. ".repeat(500), "Next");
  await timeloom("-p", "explain the cache");
  await timeloom("-c", "-p", "/compact");
  await timeloom("-c", "-p", "go on");
  const sent = JSON.stringify(api.last.body.messages);
  expect(sent).toMatch(/So far the user has asked.*explain the cache/);
  expect(sent).not.toContain("A long answer");
});

it("the retention example keeps a release over the size cap", async () => {
  const { timeloom } = await packedProject("keep-releases.ts");
  await timeloom("-n", "release 1.0", "-p", "!seq 9000 > a.txt");
  await timeloom("-n", "scratch", "-p", "!seq 8000 > a.txt");
  await timeloom("-n", "newest", "-p", "!seq 7000 > a.txt");
  await timeloom("config", "set", "retention.maxSizeMb", "0.0001");
  const released = () => timeloom("gc", "--dry-run");
  expect(await released()).toContain("scratch");
  expect(await released()).not.toContain("release 1.0");
  await timeloom("plugin", "disable", "keep-releases");
  expect(await released()).toContain("release 1.0");
});

it("the key example hands failing tests to the model", async () => {
  const plugins = { "fix-tests": { options: { command: "echo 3 failed; false" } } };
  const project = await packedProject("fix-tests.ts", { settings: { plugins } });
  project.api.reply("On it.");
  const ui = await launch({ ...inProject(project), program: process.execPath, args: [project.program] });
  ui.press("alt+t");
  await ui.waitFor("On it.");
  expect(project.api.last.prompt).toContain("3 failed");
});

it("a new plugin passes its own test, and the shipped types catch a mistake", async () => {
  const { timeloom, node, folder } = await packedProject(undefined);
  await timeloom("plugin", "new", "greeter");
  const plugin = join(folder, "greeter");
  expect(await node(["--test", "--test-reporter=tap"], plugin)).toContain("# pass 1");
  const tsc = () => node([join(packageRoot, "node_modules/typescript/bin/tsc")], plugin);
  await tsc();
  writeFiles(plugin, { "wrong.ts": 'import { textBlock } from "timeloom/plugin";\ntextBlock("").type === "image";' });
  await expect(tsc()).rejects.toMatchObject({ stdout: expect.stringContaining("wrong.ts(2") });
});
