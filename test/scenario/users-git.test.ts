import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { treeOf } from "../unit/timeline/rig.ts";

test("a rewind past the user's commit leaves the commit, the staged changes and the stash alone", async () => {
  const { api, run, read, folder, env } = await testProject({ files: { "a.txt": "old", "b.txt": "old" } });
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: folder, env });
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--message=before");
  api.reply(call("Bash", { command: "printf new > a.txt" }));
  await run(["-p", "change it"]);
  git("commit", "--all", "--message=after");
  writeFiles(folder, { "b.txt": "stashed" });
  git("stash");
  writeFiles(folder, { "b.txt": "staged" });
  git("add", "b.txt");
  const repository = treeOf(join(folder, ".git"));
  expect(Object.keys(repository)).toEqual(expect.arrayContaining(["HEAD", "index", "refs/stash"]));

  const { status, stdout, stderr } = await run(["rewind", "1", "--code"]);
  expect([status, read("a.txt"), read("b.txt")]).toEqual([0, "old", "staged"]);
  expect(stdout + stderr).toContain("HEAD has moved");
  await run(["rewind", "1", "--code", "--exact"]);
  expect(read("b.txt")).toBe("old");
  expect(treeOf(join(folder, ".git"))).toEqual(repository);
});
