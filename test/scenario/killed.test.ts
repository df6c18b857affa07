import { type ChildProcess, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { openProject } from "../../src/core/session/project.ts";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { seededRandom } from "../support/seeded.ts";
import { treeOf } from "../unit/timeline/rig.ts";

const KILLS = Number(process.env.KILL_ROUNDS ?? 1);
const FILES = Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`d${n % 6}/f${n}.txt`, `file ${n}\n`]));
const UPHEAVAL = "for f in d[0-3]/*; do echo more >> $f; done; rm -r d4; mv d5 moved; ln -s d0 link";

function ps(...args: string[]): string {
  return spawnSync("ps", args, { encoding: "utf8" }).stdout;
}

const isRunning = (pid: string) => /^\s*[^Z\s]/.test(ps("-o", "stat=", "-p", pid));

/** Settles once the processes that it started have gone too. It is stopped first, so that they can be listed. */
async function killHard(child: ChildProcess) {
  child.kill("SIGSTOP");
  const rows = ps("-A", "-o", "pid=", "-o", "ppid=").matchAll(/(\d+) +(\d+)/g);
  const children = [...rows].flatMap(([, pid = "", parent]) => (Number(parent) === child.pid ? [pid] : []));
  child.kill("SIGKILL");
  await expect.poll(() => children.filter(isRunning), { timeout: 20_000 }).toEqual([]);
  // File times move in ticks, and what is saved next must have a later one.
  await delay(20);
}

/** A session named "main" with one turn behind it. */
async function setUp() {
  const project = await testProject({ files: FILES });
  const { api, folder, home, run, start } = project;
  const ok = async (...args: string[]) => {
    const result = await run(args);
    expect(result, args.join(" ")).toMatchObject({ status: 0 });
    return result.stdout;
  };
  /** Keyed by its prompt, so that what a killed process left unasked goes to no other. */
  const turn = (prompt: string, command: string) => {
    api.when(prompt, call("Bash", { command }));
    return ok("-r", "main", "-p", prompt);
  };
  api.reply(`The first answer. ${"It is long. ".repeat(100)}`);
  await ok("-n", "main", "-p", "first");

  const random = seededRandom();
  const opened = join(openProject(home, folder).dataDir, "store", "last-open");
  const outcome = { killed: 0, span: 300 };
  /** Kills a command some time after it has opened the store. The range follows how long the command takes. */
  async function kill(...args: string[]) {
    const before = readFileSync(opened, "utf8");
    const { child, done } = start(args);
    while (child.exitCode === null && readFileSync(opened, "utf8") === before) await delay(1);
    await Promise.race([done, delay(random() * outcome.span)]);
    await killHard(child);
    const killed = (await done).status === null;
    outcome.killed += Number(killed);
    outcome.span *= killed ? 1.25 : 0.5;
  }

  /** The session opens, and the strict server takes its next request. Gives that request's text. */
  async function reopen() {
    await ok("-r", "main", "-p", "still there?");
    const { spoken } = api.last;
    await ok("rewind", "--session", "main", "--conversation", await lastPrompt());
    return spoken;
  }
  const lastPrompt = async (): Promise<string> =>
    JSON.parse(await ok("checkpoints", "--session", "main", "--json")).at(-1).id;
  const undo = () => ok("undo", "--session", "main");
  return { ...project, ok, turn, kill, reopen, undo, outcome, tree: () => treeOf(folder), original: treeOf(folder) };
}

type World = Awaited<ReturnType<typeof setUp>>;

/** Each gives a word for where the kill fell, and leaves the files as they first were. */
const MOMENTS: Record<string, (world: World, mark: string) => Promise<string>> = {
  async "a turn"({ api, kill, reopen, undo, folder, read }, mark) {
    const write = call("Write", { file_path: "new/file.txt", content: "new" }, "Writing it now.");
    api.when(mark, { ...write, pace: 5 }, call("Bash", { command: UPHEAVAL }), {
      text: "All done. ".repeat(9),
      pace: 5,
    });
    await kill("-r", "main", "-p", mark);
    const midway = existsSync(join(folder, "new"));
    writeFiles(folder, { "hand.txt": mark });
    if ((await reopen()).includes(mark)) await undo();
    expect(read("hand.txt")).toBe(mark);
    rmSync(join(folder, "hand.txt"));
    return midway ? "after a write" : "before any write";
  },

  async "a restore"({ turn, kill, reopen, undo, tree, original, ok }, mark) {
    await turn(mark, UPHEAVAL);
    const changed = tree();
    await kill("undo", "--session", "main");
    const left = JSON.stringify(tree());
    const undone = !(await reopen()).includes(mark);
    expect(tree()).toEqual(undone ? original : changed);
    if (undone) {
      // The first takes back the rewind of `reopen`.
      for (const _ of [1, 2]) await ok("redo", "--session", "main");
      expect(tree()).toEqual(changed);
    }
    await undo();
    return [original, changed].some((whole) => JSON.stringify(whole) === left) ? "whole" : "half written";
  },

  async "a merge"({ api, ok, kill, reopen, undo, tree, original }, mark) {
    api.when(mark, call("Bash", { command: UPHEAVAL }));
    await ok("-r", "main", "-w", mark, "-p", mark);
    await kill("merge", mark, "--session", "main");
    const left = JSON.stringify(tree());
    await reopen();
    const merged = api.last.text.includes(`merged`);
    if (!merged) {
      expect(tree()).toEqual(original);
      await ok("merge", mark, "--session", "main");
    }
    const whole = tree();
    expect(Object.keys(whole)).toContain("moved/f5.txt");
    await undo();
    return [original, whole].some((state) => JSON.stringify(state) === left) ? "whole" : "half written";
  },

  async "a fork into its own folder"({ kill, run, reopen, home, folder }, mark) {
    await kill("-r", "main", "-w", mark, "-p", "hello");
    await reopen();
    const merge = await run(["merge", mark, "--session", "main", "--json"]);
    if (merge.stderr.includes("No conversation found")) return "no branch";
    expect(JSON.parse(merge.stdout)).toMatchObject({ written: [], deleted: [] });
    const branches = join(openProject(home, folder).dataDir, "branches");
    const own = readdirSync(branches).find((name) => name.startsWith(mark)) ?? "";
    const half = readdirSync(branches).includes(`${own}.unfinished`);
    expect((await run(["-r", mark, "-p", "still there?"])).stderr).toMatch(/^This session works in \S+\n$/);
    expect(treeOf(join(branches, own))).toEqual(treeOf(folder));
    return half ? "half written" : "whole";
  },

  async "a compaction"({ api, kill, reopen, undo }, mark) {
    api.when(mark, { text: [..."A summary."], pace: 5 });
    await kill("-r", "main", "-p", `/compact ${mark}`);
    const text = await reopen();
    const compacted = text.includes("A summary.");
    expect(text.includes("The first answer.")).toBe(!compacted);
    if (compacted) await undo();
    return compacted ? "compacted" : "unchanged";
  },

  async "a sweep"({ turn, kill, reopen, undo }, mark) {
    await turn(mark, UPHEAVAL);
    await kill("gc");
    await reopen();
    await undo();
    return "reopened";
  },
};

test.each(Object.entries(MOMENTS))(
  "kill -9 during %s loses nothing",
  { timeout: 60_000 + KILLS * 30_000 },
  async (name, play) => {
    const world = await setUp();
    const counts: Record<string, number> = {};
    for (let round = 0; round < KILLS; round++) {
      const where = await play(world, `round-${round}-mark`);
      counts[where] = (counts[where] ?? 0) + 1;
      expect(world.tree()).toEqual(world.original);
    }
    if (KILLS > 1) console.log(`${name}: ${world.outcome.killed} of ${KILLS} died by the kill`, counts);
  },
);

test("a command dies with its Timeloom, and what is saved afterwards is not taken for its work", async () => {
  const { api, folder, read, run, start } = await testProject({ files: { "a.txt": "old", "b.txt": "old" } });
  api.reply(call("Bash", { command: "echo new > a.txt; echo new > b.txt; echo $BASHPID > pid; sleep 60" }));
  const { child, done } = start(["-p", "go"]);
  await expect.poll(() => read("pid"), { timeout: 30_000 }).toMatch(/\d\n/);
  await killHard(child);
  await done;
  await expect.poll(() => isRunning(read("pid").trim())).toBe(false);

  writeFiles(folder, { "b.txt": "mine", "hand.txt": "mine" });
  expect(await run(["undo"])).toMatchObject({ status: 3, stdout: expect.stringContaining("left as it is: b.txt") });
  expect(treeOf(folder)).toEqual({ "a.txt": "644 old", "b.txt": "644 mine", "hand.txt": "644 mine" });
});
