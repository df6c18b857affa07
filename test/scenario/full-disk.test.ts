import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, type TestContext, test } from "vitest";
import { call, hold } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { smallDisk } from "../support/disks.ts";
import { writeFiles } from "../support/folders.ts";
import { testRuntime } from "../support/runtime.ts";
import { treeOf } from "../unit/timeline/rig.ts";

const LEVELS = Number(process.env.DISK_LEVELS ?? 1);
const noise = () => randomBytes(9000).toString("base64");
const CHANGE = "head -c 9000 /dev/urandom > a.txt; rm b.txt; echo new > c.txt";
const NAMES_THE_CAUSE = /disk is full|no space left|disk has .* free/i;

/** The data folder is on a small disk, and with `together` the project too. */
async function setUp(context: TestContext, { together = false } = {}) {
  const disk = smallDisk(context);
  const project = await testProject();
  const folder = together ? join(disk.path, "project") : project.folder;
  const home = join(disk.path, "home");
  mkdirSync(folder, { recursive: true });
  writeFiles(folder, { "a.txt": noise(), "b.txt": noise() });
  cpSync(project.home, home, { recursive: true });
  const run = async (...args: string[]) => {
    const result = await project.run(args, { cwd: folder, env: { TIMELOOM_HOME: home } });
    expect(result.stderr).not.toMatch(/\n\s+at |Unexpected error/);
    return result;
  };
  const ok = async (...args: string[]) => {
    const result = await run(...args);
    expect(result, args.join(" ")).toMatchObject({ status: 0 });
    return result.stdout;
  };
  await ok("-p", "first");
  return { disk, api: project.api, run, ok, tree: () => treeOf(folder), original: treeOf(folder) };
}

test.for(["the data folder's", "the project's too"])(
  "with %s disk all but full, a turn, a rewind and a sweep lose nothing",
  { timeout: 60_000 + LEVELS * 30_000 },
  async (which, context) => {
    const { disk, api, run, ok, tree, original } = await setUp(context, { together: which.endsWith("too") });
    for (let level = 0; level < LEVELS; level++) {
      const spare = (level + 2) % Math.max(LEVELS, 3);
      const mark = `level-${level}-mark`;
      const whileFull = async (...args: string[]) => {
        disk.fill(spare);
        const { status, stdout, stderr } = await run(...args);
        if (status !== 0) expect(stdout + stderr, args.join(" ")).toMatch(NAMES_THE_CAUSE);
        disk.free();
      };
      const prompts = async () => await ok("checkpoints", "--json");

      api.when(mark, call("Bash", { command: CHANGE }));
      await whileFull("-c", "-p", mark);
      if ((await prompts()).includes(mark)) await ok("undo");
      expect(tree()).toEqual(original);

      api.when(`${mark} again`, call("Bash", { command: CHANGE }));
      await ok("-c", "-p", `${mark} again`);
      await whileFull("gc");
      await whileFull("undo");
      if ((await prompts()).includes(`${mark} again`)) await ok("undo");
      await ok("-c", "-p", "still there?");
      expect([tree(), api.last.spoken.includes(mark)]).toEqual([original, false]);
    }
  },
);

test("a command that fills the disk can be rewound once there is room, in the same process", async (context) => {
  const disk = smallDisk(context);
  const { runner, folder, notices } = await testRuntime({ home: disk.path, files: { "a.txt": "a", "b.txt": "b" } });
  const original = treeOf(folder);
  await runner.runTyped({ kind: "shell", command: `${disk.fillCommand()}; ${CHANGE}` });
  expect(notices.join()).toMatch(NAMES_THE_CAUSE);
  disk.free();
  writeFiles(folder, { "hand.txt": "mine" });
  await runner.command("undo");
  expect(treeOf(folder)).toEqual({ ...original, "hand.txt": "644 mine" });
});

test("a reply that the disk fills under is kept as far as it was saved", async (context) => {
  const disk = smallDisk(context);
  const { api, runner } = await testRuntime({ home: disk.path });
  const reply = hold({ text: `Saved so far. ${noise()}`, tools: [{ name: "Glob", input: { pattern: "*" } }] });
  api.reply(reply);
  const saved = new Promise((resolve) =>
    runner.session.changed.subscribe(({ type }) => type === "partial" && resolve(0)),
  );
  const turn = runner.prompt("go");
  await saved;
  disk.fill();
  reply.release();
  expect((await turn).error).toMatch(NAMES_THE_CAUSE);
  disk.free();
  expect((await runner.prompt("go on")).ended).toBe("done");
  expect(api.last.text).toContain("Saved so far.");
});

test("on a full or read-only data folder sessions can be read, and what would write says why not", async (context) => {
  const { disk, api, run, ok, tree, original } = await setUp(context);
  api.reply(call("Bash", { command: CHANGE }), "Changed.");
  await ok("-c", "-p", "change them");
  const changed = tree();
  const canBeRead = async () => {
    expect(await ok("sessions", "--all")).toContain("first");
    expect(await ok("export")).toContain("Changed.");
    expect(await ok("checkpoints", "--json")).toContain("b.txt");
  };
  disk.fill();
  await canBeRead();
  disk.free();

  disk.remount("ro");
  await canBeRead();
  const asked = api.requests.length;
  for (const args of [["-c", "-p", "more"], ["-p", "!rm a.txt"], ["undo"], ["gc"]]) {
    const { status, stdout, stderr } = await run(...args);
    expect([args, status, stdout + stderr]).toEqual([args, 1, expect.stringMatching(/read-only file system/)]);
  }
  expect([tree(), api.requests.length]).toEqual([changed, asked]);
  disk.remount("rw");
  await ok("undo");
  expect(tree()).toEqual(original);
});
