import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ObjectStore } from "../../src/core/snapshot/store.ts";
import { createBranchFolder } from "../../src/core/workspace/branch-folder.ts";
import { git } from "../data/git.ts";
import { filesIn, spread } from "../data/tree.ts";
import type { Scenario } from "../scenario.ts";

const ROUNDS = 7;
/** The goals beside git hold from this many files on. */
const LARGE_TREE = 50_000;

function bytesIn(folder: string): number {
  return filesIn(folder).reduce((sum, file) => sum + statSync(file).size, 0);
}

function shadowGit(project: string, gitDir: string) {
  const run = (...args: string[]): string => git(project, "--git-dir", gitDir, "--work-tree", project, ...args);
  const capture = (): string => {
    run("add", "-A");
    return run("write-tree");
  };
  const seed = (): string => {
    run("init", "-q", "-b", "main");
    writeFileSync(join(gitDir, "objects/info/alternates"), join(project, ".git/objects"));
    copyFileSync(join(project, ".git/index"), join(gitDir, "index"));
    return capture();
  };
  const rewind = (root: string): void => {
    capture();
    run("read-tree", "--reset", "-u", root);
  };
  return { seed, capture, rewind };
}

export const snapshots: Scenario = {
  name: "snapshots",
  method:
    "The store alone, called in this process, beside a tuned shadow git repository that borrows the project's objects " +
    "and index. The goals beside it are for 50,000 files or more: give `--tree` and `--files all`.",
  unit: "files",
  size: "tree",
  async run(bench, size) {
    const { results } = bench;
    const [project, dataDir] = [bench.folder(), bench.folder()];
    const chosen = spread(bench.tree.copyTo(project, size), 10);
    const shadow = shadowGit(project, bench.folder());
    const storeDir = join(dataDir, "store");
    const goal = (atLeast: number) => (size >= LARGE_TREE ? { atLeast } : {});
    execFileSync("sync");

    const first = new ObjectStore(storeDir);
    await bench.time("First snapshot", () => first.track(project).capture()).finally(() => first.close());
    await bench.time("First snapshot, git", shadow.seed);
    results.add("Store ÷ tree", (100 * bytesIn(storeDir)) / bytesIn(project), { unit: "%", atMost: 30 });

    const store = new ObjectStore(storeDir);
    bench.atEnd(() => store.close());
    const tracker = store.track(project);
    let snapshot = await bench.time("Snapshot of a later launch", () => tracker.capture());
    let shadowRoot = "";
    const edit = (): void => {
      for (const file of chosen) appendFileSync(join(project, file), `${performance.now()}\n`);
    };
    for (let round = 0; round < ROUNDS; round++) {
      const before = await bench.time("Checkpoint, no change", () => tracker.capture());
      edit();
      snapshot = await bench.time("Checkpoint, 10 changed", () => tracker.capture());
      assert.equal((await store.diff(before.root, snapshot.root)).length, chosen.length);
      shadowRoot = await bench.time("Checkpoint, git", shadow.capture);
    }
    results.ratio("Checkpoint, git ÷ ours", "Checkpoint, git", "Checkpoint, 10 changed", goal(20));

    const rewind = async (): Promise<void> => {
      const { id, written } = await tracker.apply(await store.diff((await tracker.capture()).root, snapshot.root), "");
      assert.equal(written.length, chosen.length);
      await tracker.forget(id);
    };
    for (let round = 0; round < ROUNDS; round++) {
      edit();
      await bench.time("Rewind 10 files", () => tracker.exclusive(rewind));
      edit();
      await bench.time("Rewind, git", () => shadow.rewind(shadowRoot));
    }
    results.ratio("Rewind, git ÷ ours", "Rewind, git", "Rewind 10 files", goal(10));

    for (let round = 0; round < 3; round++) {
      execFileSync("sync");
      const branch = createBranchFolder({ store, dataDir, name: `b${round}`, source: project, snapshot, copy: [] });
      await bench.time("Branch folder", () => branch.ready);
      await branch.prepared;
      assert(chosen.every((file) => existsSync(join(branch.path, file))));
      execFileSync("sync");
      await bench.time("`git worktree add`", () => git(project, "worktree", "add", "-q", "--detach", bench.folder()));
    }
    results.ratio("Branch folder ÷ worktree", "Branch folder", "`git worktree add`", { atMost: 1.2 });
  },
};
