import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { ObjectStore } from "../src/core/snapshot/store.ts";
import { createBranchFolder } from "../src/core/workspace/branch-folder.ts";

// Checkpoints beside a tuned shadow git repository that borrows the project's objects and index.
// After `npm run bundle`: npx jiti bench/snapshots.ts [tree] [sizes...]
// It works on copies of the first 1,000, the first 10,000 and "all" files of the tree, or of node_modules.

const [tree, ...sizes] = process.argv.slice(2);
const source = fs.realpathSync(resolve(tree ?? "node_modules"));
const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
const GIT_TUNING = ["feature.manyFiles=true", "core.untrackedCache=true", "index.version=4", "gc.auto=0"];
const IDENTITY = ["user.name=bench", "user.email=bench@example.com"];

function git(cwd: string, ...args: string[]): string {
  const settings = [...GIT_TUNING, ...IDENTITY].flatMap((setting) => ["-c", setting]);
  return execFileSync("git", [...settings, ...args], {
    cwd,
    env: GIT_ENV,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  }).trim();
}

function filesIn(folder: string): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((child) => {
    const path = join(folder, child.name);
    if (child.isDirectory()) return [".git", "node_modules"].includes(child.name) ? [] : filesIn(path);
    return child.isFile() ? [path] : [];
  });
}

function bytesIn(folder: string): number {
  return filesIn(folder).reduce((sum, file) => sum + fs.statSync(file).size, 0);
}

async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function median(work: () => unknown, prepare?: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 7; run++) {
    await prepare?.();
    times.push(await time(work));
  }
  return times.sort((a, b) => a - b)[3] ?? Number.NaN;
}

function row(measure: string, ours: number, theirs?: number): void {
  const comparison = theirs === undefined ? "| |" : `${theirs.toFixed(1)} | ${(theirs / ours).toFixed(2)}× |`;
  console.log(`| ${measure} | ${ours.toFixed(1)} | ${comparison}`);
}

function makeProject(project: string, files: string[]): string[] {
  const copies = files.map((file) => {
    const copy = join(project, relative(source, file));
    fs.mkdirSync(dirname(copy), { recursive: true });
    fs.copyFileSync(file, copy);
    return copy;
  });
  git(project, "init", "-q", "-b", "main");
  git(project, "add", "-A");
  git(project, "commit", "-qm", "first");
  git(project, "repack", "-adq", "--window=0");
  return copies;
}

function shadowGit(project: string, gitDir: string) {
  const run = (...args: string[]): string => git(project, "--git-dir", gitDir, "--work-tree", project, ...args);
  const capture = (): string => {
    run("add", "-A");
    return run("write-tree");
  };
  const seed = (): string => {
    run("init", "-q", "-b", "main");
    fs.writeFileSync(join(gitDir, "objects/info/alternates"), join(project, ".git/objects"));
    fs.copyFileSync(join(project, ".git/index"), join(gitDir, "index"));
    return capture();
  };
  const rewind = (root: string): void => {
    capture();
    run("read-tree", "--reset", "-u", root);
  };
  return { seed, capture, rewind };
}

async function measure(scratch: string, files: string[]): Promise<void> {
  const [project, dataDir] = [join(scratch, "project"), join(scratch, "data")];
  const copies = makeProject(project, files);
  const treeBytes = bytesIn(project);
  console.log(`\n${files.length} files, ${Math.round(treeBytes / 2 ** 20)} MB\n`);
  console.log("| Milliseconds | Timeloom | Shadow git | Git ÷ Timeloom |\n| --- | --- | --- | --- |");
  const shadow = shadowGit(project, join(scratch, "shadow"));
  const storeDir = join(dataDir, "store");

  const first = new ObjectStore(storeDir);
  row("First snapshot", await time(() => first.track(project).capture()), await time(shadow.seed));
  await first.close();
  const storeShare = (100 * bytesIn(storeDir)) / treeBytes;
  const store = new ObjectStore(storeDir);
  const tracker = store.track(project);
  row("Later launch", await time(() => tracker.capture()));
  row("Checkpoint, no change", await median(() => tracker.capture()), await median(shadow.capture));

  const chosen = Array.from({ length: 10 }, (_, n) => copies[Math.floor(((n + 0.5) * copies.length) / 10)] ?? "");
  const edit = (): void => {
    for (const file of chosen) fs.appendFileSync(file, `${performance.now()}\n`);
  };
  row("Checkpoint, 10 files changed", await median(() => tracker.capture(), edit), await median(shadow.capture, edit));

  const [snapshot, shadowRoot] = [await tracker.capture(), shadow.capture()];
  const rewind = (): Promise<void> =>
    tracker.exclusive(async () => {
      const changes = await store.diff((await tracker.capture()).root, snapshot.root);
      const { id, written } = await tracker.apply(changes, "");
      if (written.length !== chosen.length) throw new Error(`The rewind wrote ${written.length} files.`);
      await tracker.forget(id);
    });
  row("Rewind 10 files", await median(rewind, edit), await median(() => shadow.rewind(shadowRoot), edit));

  execFileSync("sync");
  const started = performance.now();
  const branch = createBranchFolder({ store, dataDir, name: "bench", source: project, snapshot, copy: [] });
  await branch.ready;
  const branchTime = performance.now() - started;
  await branch.prepared;
  execFileSync("sync");
  const worktree = await time(() => git(project, "worktree", "add", "-q", "--detach", join(scratch, "worktree")));
  row("Branch folder (git: worktree add)", branchTime, worktree);
  console.log(`\nThe store takes ${storeShare.toFixed(1)}% of the tree's size. Mode: ${tracker.status.mode}.`);
  await store.close();
}

const all = filesIn(source);
for (const size of sizes.length > 0 ? sizes : ["1000", "10000", ...(tree ? ["all"] : [])]) {
  const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "timeloom-bench-")));
  try {
    await measure(scratch, size === "all" ? all : all.slice(0, Number(size)));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
