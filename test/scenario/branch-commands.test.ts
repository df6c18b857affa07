import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SessionTree, type TreeItem } from "../../plugins/branches/tree.ts";
import { plainText } from "../../src/cli/plain-text.ts";
import type { Scope } from "../../src/core/plugins/scope.ts";
import type { Row } from "../../src/core/plugins/ui-api.ts";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { testRuntime } from "../support/runtime.ts";

const read = (scope: Scope, path: string) => readFileSync(join(scope.workspace, path), "utf8");

async function start() {
  const { api, runtime, runner, notices } = await testRuntime({ files: { "shared.txt": "base\n", ".env": "A=1\n" } });
  return {
    root: runner,
    notices,
    async bash(scope: Scope, command: string) {
      api.reply(call("Bash", { command }), "Done.");
      expect(await scope.prompt(command)).toMatchObject({ ended: "done" });
    },
    async branch(from: Scope, args: string) {
      const [id = ""] = /[0-9a-f-]{36}/.exec(plainText(await from.command("branch", args))) ?? [];
      return runtime.sessions.open(id);
    },
  };
}

async function treeOf(scope: Scope) {
  let rows: Row<TreeItem>[] = [];
  for await (rows of new SessionTree().rows(scope, new AbortController().signal));
  const lines = (row: Row<TreeItem>, indent: string): string[] => [
    `${indent}${plainText([row.label])} ${plainText([row.detail ?? ""]).replace(/\$[\d.]+/, "$")}`.trimEnd(),
    ...(row.children ?? []).flatMap((child) => lines(child, `${indent}  `)),
  ];
  return rows.flatMap((row) => lines(row, ""));
}

test("/branch without a screen prints both ids, and the branch resumes by its name", async () => {
  const project = await testProject();
  const first = await project.json(["-p", "remember 42", "--output-format", "json"]);
  const { stdout } = await project.run(["-c", "-p", "/branch 另一条 路"]);
  const next = await project.json(["-r", "另一条 路", "-p", "go on", "--output-format", "json"]);
  expect(stdout).toContain(`Original: ${first.session_id}`);
  expect(stdout).toContain(`Branch: ${next.session_id}`);
  expect(project.api.last?.text).toContain("remember 42");
});

test("a fork at a tool step holds the files as they were then, and can rewind to its parent's checkpoints", async () => {
  const { root, bash, branch } = await start();
  await bash(root, "echo one > shared.txt");
  await bash(root, "echo two > shared.txt");
  await root.timeline.settle();
  const second = root.timeline.points()[1];
  const fork = await branch(root, `earlier --at ${second?.kind === "prompt" && second.steps[0]?.id}`);
  expect([read(fork, "shared.txt"), read(fork, ".env")]).toEqual(["one\n", "A=1\n"]);

  await fork.timeline.apply(await fork.timeline.planRewind(fork.timeline.point("1")));
  expect([read(fork, "shared.txt"), read(root, "shared.txt")]).toEqual(["base\n", "two\n"]);
});

test("/compare shows what each side changed since the fork, after the branch was closed too", async () => {
  const { root, bash, branch } = await start();
  await bash(root, "echo before > before.txt");
  const fork = await branch(root, "alt --split");
  await bash(root, "echo left > shared.txt; echo same > both.txt");
  await bash(fork, "echo right > shared.txt; echo same > both.txt; echo new > 新.txt");
  await fork.close();

  const text = plainText(await root.command("compare", "alt"));
  expect(text.split("\n").slice(1, 4)).toEqual([
    "both.txt  +1 in both",
    "shared.txt  +1 -1 │ +1 -1",
    "新.txt  unchanged │ +1",
  ]);
  expect(text).toContain("-left\n+right");
  expect(text).not.toContain("+before");
});

test("/merge takes chosen files, then only what is new, and names a conflict without touching it", async () => {
  const { root, bash, branch } = await start();
  const fork = await branch(root, "alt --split");
  await bash(fork, "echo a > 'a b.txt'; echo c > c.txt; echo theirs > shared.txt");
  await bash(root, "echo ours > shared.txt");

  expect(await root.command("merge", 'alt "a b.txt"')).toContain("1 file written");
  expect(existsSync(join(root.workspace, "c.txt"))).toBe(false);
  expect(await root.command("merge", "alt")).toMatch(/1 file written[\s\S]*Conflict, left as it is: shared.txt/);
  expect([read(root, "c.txt"), read(root, "shared.txt")]).toEqual(["c\n", "ours\n"]);
});

test("a merge calls an unnamed branch what its pane does", async () => {
  const { root, bash, branch } = await start();
  const fork = await branch(root, "--split");
  await bash(fork, "touch c.txt");
  expect(await root.command("merge", fork.id)).toContain("Merged “touch c.txt”");
});

test("removing a branch's folder loses no hand edit: opening the branch writes it back", async () => {
  const { root, branch } = await start();
  const fork = await branch(root, "alt --split");
  writeFiles(fork.workspace, { "by-hand.txt": "mine\n" });
  await root.command("folder", "remove alt");
  expect(existsSync(fork.workspace)).toBe(false);

  const again = await root.sessions.open(fork.id);
  await again.timeline.folder?.ready;
  expect(read(again, "by-hand.txt")).toBe("mine\n");
});

test("the project's own folder is never removed", async () => {
  const { root, branch } = await start();
  await branch(root, "same-folder");
  await expect(root.command("folder", "remove same-folder")).rejects.toThrow("no folder of its own");
  expect(read(root, "shared.txt")).toBe("base\n");
});

test("unknown names, twin names and unknown options are refused with the cause", async () => {
  const { root, branch } = await start();
  await expect(root.command("merge", "nobody")).rejects.toThrow('no branch named "nobody"');
  await expect(root.command("branch", "--splat")).rejects.toThrow("--splat is not an option");
  await branch(root, "twin");
  await branch(root, "twin");
  await expect(root.command("compare", "twin")).rejects.toThrow("Several branches");
});

test("the tree has open, closed and abandoned paths with their counts, and lifts the branches of an archived one", async () => {
  const { root, bash, branch } = await start();
  root.session.setMeta({ name: "main" });
  await bash(root, "echo x > x.txt");
  const middle = await branch(root, "middle --split");
  const leaf = await branch(middle, "leaf --split");
  await bash(leaf, "echo y > shared.txt");
  await Promise.all([leaf.close(), middle.close()]);
  await bash(root, "rm x.txt");
  await root.timeline.apply(await root.timeline.planUndo());
  expect(await treeOf(root)).toEqual(["✓ main  +1 $", "  ○ middle", "    ✓ leaf  +1 -1 $", "  ↶ rm x.txt"]);

  root.sessions.update(middle.id, { archived: true });
  expect(await treeOf(root)).toEqual(["✓ main  +1 $", "  ✓ leaf  +1 -1 $", "  ↶ rm x.txt"]);
});
