import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scheduleSweep } from "../../src/core/retention/schedule.ts";
import { sweepAll } from "../../src/core/retention/sweep.ts";
import { openProject, sessionsDir } from "../../src/core/session/project.ts";
import { call, hold } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";
import { testRuntime } from "../support/runtime.ts";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

async function setUp(settings: object = {}) {
  const project = await testProject({ files: { "a.txt": "a\n" }, settings });
  const { api, folder, home, json } = project;
  const logOf = (id: string, root = folder) => join(sessionsDir(openProject(home, root)), `${id}.jsonl`);

  async function say(args: string[], command?: string, cwd = folder): Promise<string> {
    api.reply(...(command ? [call("Bash", { command })] : []), "Done");
    return (await json(["-p", "go", "--output-format", "json", ...args], { cwd })).session_id;
  }

  /** A session that deleted a file of its own, which only its snapshots still hold. */
  async function session(cwd = folder, size = 100_000) {
    const bytes = randomBytes(size);
    writeFiles(cwd, { "data.bin": bytes });
    return { id: await say([], "rm data.bin", cwd), bytes };
  }

  function age(id: string, days: number, root = folder) {
    const earlier = (_: string, at: string) => `"at":${Number(at) - days * 86_400_000}`;
    writeFileSync(logOf(id, root), readFileSync(logOf(id, root), "utf8").replace(/"at":(\d+)/g, earlier));
    rmSync(join(openProject(home, root).dataDir, "index.jsonl"), { force: true });
  }

  async function update(id: string, meta: object) {
    const { runtime } = await testRuntime({ home, folder, server: api });
    runtime.sessions.update(id, meta);
    await runtime.close();
  }

  const gc = async (...args: string[]) => (await json(["gc", "--json", ...args])).projects[0];
  const rewind = (id: string) => project.run(["rewind", "1", "--code", "--session", id]);
  const data = () => readFileSync(join(folder, "data.bin"));
  return { ...project, logOf, say, session, age, update, gc, rewind, data };
}

const ids = (sessions: { id: string }[]) => sessions.map(({ id }) => id);

test("an old session is archived and its files released, as the dry run said, and it still resumes", async () => {
  const p = await setUp();
  writeFiles(p.folder, { "dot.png": PNG });
  const old = await p.session();
  p.api.reply(call("Read", { file_path: join(p.folder, "dot.png") }), "Seen");
  await p.run(["-p", "look", "-r", old.id]);
  await p.say(["-r", old.id], "rm dot.png; touch 1 2 3 4 5 6 7 8");
  const recent = await p.session();
  p.age(old.id, 31);
  p.age(recent.id, 29);

  const log = readFileSync(p.logOf(old.id));
  expect((await p.run(["gc", "--dry-run"])).stdout).toMatch(/archive .*unused for over 30 days.*\nWould free \d+/);
  const dry = await p.gc("--dry-run");
  expect(readFileSync(p.logOf(old.id))).toEqual(log);
  expect(await p.gc()).toEqual(dry);
  expect(ids(dry.expired)).toEqual([old.id]);
  expect(dry.freedBytes).toBeGreaterThan(90_000);
  expect((await p.gc()).expired).toEqual([]);

  expect(await p.json(["checkpoints", "--json", "--session", old.id])).toHaveLength(3);
  expect(await p.rewind(old.id)).toMatchObject({ status: 1, stderr: expect.stringContaining("expired") });
  expect(existsSync(join(p.folder, "1"))).toBe(true);
  await p.say(["-r", old.id]);
  expect(JSON.stringify(p.api.last.body)).toContain(PNG.toString("base64"));
  await p.rewind(recent.id);
  expect(p.data().equals(recent.bytes)).toBe(true);
});

test("a pinned session, and what a living branch inherits, are never swept", async () => {
  const p = await setUp();
  const [pinned, parent] = [await p.session(), await p.session()];
  const branch = await p.say(["-r", parent.id, "--fork-session"]);
  await p.update(pinned.id, { pinned: true });
  for (const { id } of [pinned, parent]) p.age(id, 90);
  expect(ids((await p.gc()).expired)).toEqual([parent.id]);
  await p.rewind(branch);
  expect(p.data().equals(parent.bytes)).toBe(true);
  rmSync(join(p.folder, "data.bin"));
  await p.rewind(pinned.id);
  expect(p.data().equals(pinned.bytes)).toBe(true);
});

test("beside a running session, that session is kept and no object is deleted", async () => {
  const p = await setUp();
  const [open, closed] = [await p.session(), await p.session()];
  for (const { id } of [open, closed]) p.age(id, 90);
  const { runtime } = await testRuntime({ home: p.home, folder: p.folder, server: p.api });
  await runtime.sessions.open(open.id);
  await runtime.store.has("");
  const report = await p.gc();
  expect(report).toMatchObject({ deferred: true, freedBytes: 0 });
  expect(ids(report.expired)).toEqual([closed.id]);
});

test("over the size cap the oldest sessions go first", async () => {
  const p = await setUp({ retention: { maxSizeMb: 1 } });
  const [oldest] = [
    await p.session(p.folder, 400_000),
    await p.session(p.folder, 400_000),
    await p.session(p.folder, 400_000),
  ];
  const report = await p.gc();
  expect(ids(report.expired)).toEqual([oldest.id]);
  expect(report.keptBytes).toBeLessThan(2 ** 20);
});

test("a deleted session's log goes only once no branch starts from it", async () => {
  const p = await setUp();
  const parent = await p.say([]);
  const branch = await p.say(["-r", parent, "--fork-session"]);
  await p.update(parent, { deleted: true });
  expect((await p.gc()).removed).toEqual([]);
  await p.update(branch, { deleted: true });
  expect(ids((await p.gc()).removed)).toEqual([branch, parent]);
  expect(existsSync(p.logOf(parent))).toBe(false);
});

test("a branch folder goes only when its work is merged, and comes back on resume", async () => {
  const p = await setUp();
  const main = await p.say([]);
  const fork = (name: string) => p.say(["-r", main, "--fork-session", "-w", name], `echo ${name} > ${name}.txt`);
  const [merged, unmerged, edited] = [await fork("merged"), await fork("unmerged"), await fork("edited")];
  for (const id of [merged, edited]) await p.json(["merge", id, "--session", main, "--json"]);
  const branches = join(openProject(p.home, p.folder).dataDir, "branches");
  const folderOf = (name: string) => join(branches, readdirSync(branches).find((at) => at.startsWith(name)) ?? name);
  const mergedFolder = folderOf("merged");
  writeFiles(folderOf("edited"), { "by-hand.txt": "mine" });
  for (const id of [main, merged, unmerged, edited]) p.age(id, 90);

  const report = await p.gc();
  expect(report.removedFolders).toEqual([mergedFolder]);
  expect(existsSync(mergedFolder)).toBe(false);
  expect(ids(report.unmerged).sort()).toEqual([unmerged, edited].sort());
  await p.gc();
  await p.say(["-r", merged], "cat merged.txt");
  expect(readFileSync(join(mergedFolder, "merged.txt"), "utf8")).toBe("merged\n");
});

test("each project is swept by its own settings, once they are trusted", async () => {
  const p = await setUp();
  const other = tempFolder();
  const [here, there] = [await p.session(), await p.session(other)];
  writeFiles(p.folder, { ".timeloom/settings.json": '{"cleanupPeriodDays": 1}' });
  p.age(here.id, 5);
  p.age(there.id, 5, other);
  const expired = async () =>
    (await p.json(["gc", "--json"])).projects.flatMap((report: { expired: [] }) => ids(report.expired));
  expect(await expired()).toEqual([]);
  await p.run(["config", "trust", "--yes"]);
  expect(await expired()).toEqual([here.id]);
  p.age(there.id, 30, other);
  expect(await expired()).toEqual([there.id]);
});

const KEEP_ALL = `export default { name: "mine", setup(app) {
  app.addRetentionPolicy({ name: "mine", review: ({ sessions }) => sessions.map(({ id }) => ({ session: id, vote: "keep" })) });
} };`;

test.each([
  ["a longer period", { ".timeloom/settings.json": '{"cleanupPeriodDays": 365}' }, true],
  [
    "the age limit turned off",
    { ".timeloom/settings.json": '{"plugins": {"retention-age": {"enabled": false}}}' },
    true,
  ],
  ["a policy of its own", { ".timeloom/plugins/mine.js": KEEP_ALL }, true],
  ["nothing of its own", {}, false],
])("a project with %s is swept alike after its folder is renamed", async (_, files, kept) => {
  const p = await setUp();
  const parent = tempFolder();
  const [other, renamed] = [join(parent, "项目"), join(parent, "改名")];
  writeFiles(other, { "a.txt": "a\n", ...files });
  await p.run(["config", "trust", "--yes"], { cwd: other });
  const { id } = await p.session(other);
  p.age(id, 90, other);
  renameSync(other, renamed);
  expect((await p.run(["gc"])).status).toBe(0);
  await p.run(["rewind", "1", "--code", "--session", id], { cwd: renamed });
  expect(existsSync(join(renamed, "data.bin"))).toBe(kept);
});

test("a period that a flag gave holds in sweeps from other projects, until a launch without it", async () => {
  const p = await setUp();
  const other = tempFolder();
  const id = await p.say(["--settings", '{"cleanupPeriodDays": 365}'], "touch made", other);
  p.age(id, 90, other);
  const expired = async () =>
    (await p.json(["gc", "--json"])).projects.flatMap((report: { expired: [] }) => ids(report.expired));
  expect(await expired()).toEqual([]);
  await p.say([], undefined, other);
  expect(await expired()).toEqual([id]);
});

test.each([
  ["a vote to keep", 'sessions.map(({ id }) => ({ session: id, vote: "keep" }))', 0],
  ["a policy that fails", "sessions.nothing()", 1],
])("%s outweighs the age limit", async (_, votes, status) => {
  const p = await setUp();
  const { id, bytes } = await p.session();
  p.age(id, 90);
  const policy = `{ name: "mine", review: ({ sessions }) => ${votes} }`;
  writeFiles(p.home, {
    "plugins/mine.js": `export default { name: "mine", setup(app) { app.addRetentionPolicy(${policy}); } };`,
  });
  expect((await p.run(["gc"])).status).toBe(status);
  await p.rewind(id);
  expect(p.data().equals(bytes)).toBe(true);
});

test.each([
  ["is broken", "home", "plugins/mine.js", "export default {"],
  [
    "fails to list its policies",
    "home",
    "plugins/mine.js",
    'export default { name: "mine", setup(app) { app.hooks.retentionPolicies.tap((list) => list.nothing()); } };',
  ],
  ["is not trusted", "folder", ".timeloom/plugins/mine.js", 'export default { name: "mine", setup() {} };'],
] as const)("nothing is swept while a plugin %s, until it is disabled", async (_, place, file, code) => {
  const p = await setUp();
  const { id } = await p.session();
  p.age(id, 90);
  writeFiles(p[place], { [file]: code });
  expect(await p.run(["gc"])).toMatchObject({ status: 1, stderr: expect.stringMatching(/Nothing was swept.*mine/) });
  await p.run(["plugin", "disable", "mine"]);
  expect(ids((await p.gc()).expired)).toEqual([id]);
});

test("a launch without plugins sweeps nothing, and one with a plugin of its own sweeps no other project", async () => {
  const p = await setUp();
  const other = tempFolder({ "mine.js": 'export default { name: "mine", setup() {} };' });
  const [here, there] = [await p.session(), await p.session(other)];
  p.age(here.id, 90);
  p.age(there.id, 90, other);
  const expired = async (options: object) => {
    const { runtime } = await testRuntime({ home: p.home, folder: p.folder, server: p.api, ...options });
    const { projects } = await sweepAll(runtime, { dryRun: true }).finally(() => runtime.close());
    return projects.flatMap((report) => ids(report.expired));
  };
  expect(await expired({})).toEqual([here.id, there.id]);
  expect(await expired({ pluginDirs: [join(other, "mine.js")] })).toEqual([here.id]);
  writeFiles(p.home, { "plugins/mine.js": readFileSync(join(other, "mine.js")) });
  await expect(expired({ userPlugins: false })).rejects.toThrow(/Nothing was swept.*mine/);
});

test("a headless run sweeps while it waits for the model", async () => {
  const p = await setUp();
  const old = await p.session();
  p.age(old.id, 90);
  const reply = hold("Done");
  p.api.reply(reply);
  const running = p.run(["-p", "go"]);
  const stamp = join(openProject(p.home, p.folder).dataDir, "next-sweep");
  await expect.poll(() => existsSync(stamp), { timeout: 30_000 }).toBe(true);
  reply.release();
  expect(await running).toMatchObject({ status: 0, stdout: "Done\n", stderr: "" });
  expect((await p.rewind(old.id)).status).toBe(1);
});

test("the background sweep passes over projects that were swept today, and takes the longest waiting first", async () => {
  const p = await setUp();
  const roots = [tempFolder(), tempFolder(), tempFolder()];
  for (const root of roots) await p.session(root, 10);
  const stamp = (root: string) => join(openProject(p.home, root).dataDir, "next-sweep");
  const { runtime } = await testRuntime({ home: p.home, folder: p.folder, server: p.api });
  const swept = async () =>
    (await sweepAll(runtime, { dryRun: false, onlyDue: true })).projects.map(({ project }) => project);
  for (const [index, root] of roots.entries()) {
    writeFileSync(stamp(root), new Date(Date.now() + ([-1, 1, -2][index] ?? 0) * 3_600_000).toISOString());
  }
  expect(await swept()).toEqual([p.folder, roots[2], roots[0]]);
  expect(await swept()).toEqual([p.folder]);
  expect((await p.json(["gc", "--json"])).projects).toHaveLength(4);
});

test("a log of a newer format stops the sweep of its project", async () => {
  const p = await setUp();
  const { id } = await p.session();
  writeFileSync(p.logOf(id), readFileSync(p.logOf(id), "utf8").replace('"version":1', '"version":99'));
  expect(await p.run(["gc"])).toMatchObject({ status: 1, stderr: expect.stringContaining("newer Timeloom") });
});

test("the background sweep frees space while a session of the same process goes on working", async () => {
  const p = await setUp();
  const old = await p.session();
  p.age(old.id, 90);
  const { runtime, runner, notices } = await testRuntime({ home: p.home, folder: p.folder, server: p.api });
  scheduleSweep(runtime, 0);
  p.api.reply(call("Bash", { command: "rm a.txt" }), "Done");
  await runner.prompt("remove it");
  await expect.poll(() => existsSync(join(runtime.project.dataDir, "next-sweep")), { timeout: 30_000 }).toBe(true);
  await runner.timeline.apply(await runner.timeline.planUndo());
  expect(p.read("a.txt")).toBe("a\n");
  expect(notices).toEqual([]);
  expect((await p.rewind(old.id)).status).toBe(1);
});
