import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { ClaudeCodeImport } from "../../src/core/import/claude-code.ts";
import { contextOf } from "../../src/core/session/context.ts";
import { toMessages } from "../../src/core/session/messages.ts";
import { openProject, sessionsDir } from "../../src/core/session/project.ts";
import { Session } from "../../src/core/session/session.ts";
import { brokenRule } from "../support/api/rules.ts";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";

const DROP_ALL = `export default { name: "drop", setup: (app) => app.addRetentionPolicy({
  name: "all", review: ({ sessions }) => sessions.map(({ id }) => ({ session: id, vote: "drop" })) }) }`;

/** Writes records in the shape of a Claude Code transcript. */
class Transcript {
  readonly id = randomUUID();
  records: Record<string, unknown>[] = [];
  leaf: string | null = null;
  readonly cwd: string;
  #prompt = "";

  constructor(cwd: string) {
    this.cwd = cwd;
  }

  link(record: object) {
    const uuid = randomUUID();
    this.records.push({ uuid, parentUuid: this.leaf, cwd: this.cwd, timestamp: new Date().toISOString(), ...record });
    this.leaf = uuid;
    return uuid;
  }

  user(content: unknown, more = {}) {
    return this.link({ type: "user", message: { role: "user", content }, ...more });
  }

  prompt(text: string) {
    this.#prompt = this.user(text);
    this.link({ type: "attachment", attachment: { type: "date" } });
  }

  reply(block: object, id = randomUUID()) {
    return this.link({ type: "assistant", message: { id, model: "claude-sonnet-5-5", content: [block] } });
  }

  edit(path: string, from: string, to: string, backupFileName: string | null) {
    const [id, message] = [`toolu_${this.records.length}`, randomUUID()];
    this.reply({ type: "thinking", thinking: "hmm", signature: "signed elsewhere" }, message);
    this.reply(
      {
        type: "tool_use",
        id,
        name: "Edit",
        input: { file_path: join(this.cwd, path), old_string: from, new_string: to },
      },
      message,
    );
    this.records.push({
      type: "file-history-delta",
      snapshotMessageId: this.#prompt,
      trackingPath: path,
      backup: { backupFileName },
    });
    this.user([{ type: "tool_result", tool_use_id: id, content: "ok" }]);
    return this.reply({ type: "text", text: `${path} is ${to}` });
  }

  save(source: string, backups: Record<string, string> = {}) {
    const lines = this.records.map((record) => `${JSON.stringify(record)}\r\n`).join("");
    writeFiles(source, { [`projects/demo/${this.id}.jsonl`]: `\ufeff${lines}` });
    writeFiles(join(source, "file-history", this.id), backups);
  }
}

/** Two edits with a rewound one between them, a compaction, and a branch. */
function story(cwd: string) {
  const main = new Transcript(cwd);
  main.prompt("one to two");
  const first = main.edit("配置.txt", "one", "two", "a@v1");
  main.prompt("two to 99");
  main.edit("配置.txt", "two", "99", "a@v2");
  main.leaf = first;
  main.records.push({ type: "some-future-record", value: 1 }, { type: "custom-title", customTitle: "../计数" });
  main.link({ type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid: main.leaf });
  main.user("The count is two.", { isCompactSummary: true });
  main.user("<command-name>/compact</command-name>");
  main.user("<local-command-stdout>Compacted</local-command-stdout>");
  main.prompt("two to three");
  main.edit("配置.txt", "two", "three", "a@v2");
  const branch = new Transcript(cwd);
  branch.records = main.records
    .filter(({ uuid }) => uuid)
    .map((record) => ({ ...record, forkedFrom: { sessionId: main.id } }));
  return { main, branch, backups: { "a@v1": "one\r\nrest\r\n", "a@v2": "two\r\nrest\r\n" } };
}

it("brings over names, branches, compactions and file checkpoints, and the session goes on", async () => {
  const { api, folder, userHome, json, run, read } = await testProject({ files: { "配置.txt": "three\r\nrest\r\n" } });
  const { main, branch, backups } = story(folder);
  main.save(join(userHome, ".claude"), backups);
  branch.save(join(userHome, ".claude"));
  expect((await run(["import", "claude-code"])).stdout).toContain("2 imported");
  expect(await json(["sessions", "--json"])).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ id: main.id, name: "../计数", parent: null }),
      expect.objectContaining({ id: branch.id, parent: main.id }),
    ]),
  );

  await run(["-p", "and now?", "-r", main.id]);
  expect(api.last.text).toMatch(/The count is two.*two to three.*and now/s);
  expect(api.last.text).not.toMatch(/one to two|99/);
  const checkpoints = await json(["checkpoints", "--session", main.id, "--json"]);
  expect(checkpoints.map(({ prompt }: { prompt: string }) => prompt)).toEqual([
    "one to two",
    "two to three",
    "and now?",
  ]);
  for (const [index, content] of [
    [1, "two"],
    [0, "one"],
  ] as const) {
    await json(["rewind", checkpoints[index].id, "--session", main.id, "--json"]);
    expect(read("配置.txt")).toBe(`${content}\r\nrest\r\n`);
  }
});

it("lets an imported session branch into a folder of its own, take that back in a merge, and expire", async () => {
  const { api, folder, home, userHome, json, run, read } = await testProject({
    files: { "配置.txt": "three\r\nrest\r\n" },
  });
  const { main, backups } = story(folder);
  main.save(join(userHome, ".claude"), backups);
  await run(["import", "claude-code"]);
  await run(["gc"]);
  await json(["rewind", "2", "--code", "--json"]);
  expect(read("配置.txt")).toBe("two\r\nrest\r\n");
  await run(["-r", main.id, "-w", "side", "-p", "!echo new > side.txt"]);
  expect(await json(["merge", "side", "--json"])).toMatchObject({
    session: main.id,
    written: ["side.txt"],
    deleted: [],
  });

  writeFiles(home, { "plugins/drop.js": DROP_ALL });
  expect((await json(["gc", "--json"])).projects[0].expired).toHaveLength(2);
  await run(["-r", main.id, "-w", "later", "-p", "!echo new > later.txt"]);
  expect(await json(["merge", "later", "--session", main.id, "--json"])).toMatchObject({ written: ["later.txt"] });
  expect((await run(["-r", "side", "-p", "and now?"])).status).toBe(0);
  expect(api.last.text).toContain("two to three");
});

it("adds only what is new the second time, and never changes the source", async () => {
  const { folder, json } = await testProject();
  const source = tempFolder();
  const { main, backups } = story(folder);
  const states = async () =>
    (await json(["import", "claude-code", source, "--json"])).map(({ state }: { state: string }) => state);
  main.save(source, backups);
  const before = readFileSync(join(source, "projects/demo", `${main.id}.jsonl`));
  expect([await states(), await states()]).toEqual([["imported"], ["unchanged"]]);
  expect(readFileSync(join(source, "projects/demo", `${main.id}.jsonl`))).toEqual(before);
  main.prompt("one more");
  main.reply({ type: "text", text: "ok" });
  main.save(source);
  expect(await states()).toEqual(["updated"]);
  expect(await json(["checkpoints", "--json"])).toHaveLength(3);
});

it("lets no record lead a rewind out of the folder, and deletes no file whose backup is gone", async () => {
  const top = tempFolder({ "project/kept": "new", victim: "new" });
  const { json } = await testProject();
  const source = tempFolder();
  const cwd = join(top, "project");
  const transcript = new Transcript(cwd);
  transcript.prompt("go");
  transcript.edit("../victim", "old", "new", "a@v1");
  transcript.edit("kept", "old", "new", "gone@v1");
  transcript.save(source, { "a@v1": "old" });
  expect(await json(["import", "claude-code", source, "--json"])).toMatchObject([{ lostFiles: 2 }]);
  await json(["undo", "--json"], { cwd });
  expect([readFileSync(join(top, "victim"), "utf8"), existsSync(join(cwd, "kept"))]).toEqual(["new", true]);
});

it("gives a session that the API accepts, whichever records are lost, repeated or mangled", async () => {
  const [folder, source, home] = [tempFolder(), tempFolder(), tempFolder()];
  const { records } = story(folder).main;
  const change = fc.oneof(
    { weight: 6, arbitrary: fc.constant({}) },
    fc.dictionary(
      fc.constantFrom("type", "uuid", "parentUuid", "message", "backup", "timestamp"),
      fc.jsonValue({ maxDepth: 2 }),
      { maxKeys: 1 },
    ),
  );
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(...records), change), { minLength: 15, maxLength: 40 }),
      async (picks) => {
        const transcript = new Transcript(folder);
        transcript.records = picks.map(([record, changed]) => ({ ...record, ...changed }));
        rmSync(join(source, "projects"), { recursive: true, force: true });
        transcript.save(source);
        for await (const { state, error } of new ClaudeCodeImport(home, source).run()) {
          expect(error).toBeUndefined();
          if (state === "empty") continue;
          const session = Session.open(sessionsDir(openProject(home, folder)), transcript.id);
          session.add({ kind: "setup", body: { system: "s", tools: [] } });
          session.add({ kind: "note", source: "test", body: { text: "next" } });
          session.close();
          const messages = toMessages(contextOf(session.path()));
          expect(brokenRule({ model: "claude-opus-5-6", max_tokens: 10, messages } as never, false)).toBeUndefined();
        }
      },
    ),
    { seed: 3, numRuns: 60 },
  );
});

it("names a transcript that holds no record, and passes over an empty one", async () => {
  const [garbled, empty] = [randomUUID(), randomUUID()];
  const source = tempFolder({
    [`projects/demo/${garbled}.jsonl`]: Buffer.from('{"type":"user"}\n', "utf16le"),
    [`projects/demo/${empty}.jsonl`]: "",
  });
  const { status, stderr } = await (await testProject()).run(["import", "claude-code", source]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`${garbled}.jsonl was not imported: No line`)]);
  expect(stderr).not.toContain(empty);
});

it("refuses a .claude.json that is too large to read", async () => {
  const { userHome, run } = await testProject({ env: MEMORY_CAP });
  writeFiles(userHome, { ".claude.json": "" });
  truncateSync(join(userHome, ".claude.json"), 2 ** 30);
  expect(await run(["mcp", "import"])).toMatchObject({ status: 1, stderr: expect.stringContaining("over 100 MB") });
});

it("imports more images than fit in memory, and names a transcript that is too large or has too long a line", async () => {
  const { api, folder, run } = await testProject({ env: MEMORY_CAP });
  const source = tempFolder();
  const transcript = new Transcript(folder);
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "A".repeat(2e6) } };
  for (let count = 0; count < 80; count++) transcript.user([image]);
  transcript.leaf = null;
  transcript.user([{ type: "text", text: `${"长".repeat(50_000)}the end` }]);
  transcript.reply({ type: "text", text: "ok" });
  transcript.save(source);
  for (const megabytes of [450, 501]) {
    const path = `projects/demo/${randomUUID()}.jsonl`;
    writeFiles(source, { [path]: "" });
    truncateSync(join(source, path), megabytes * 2 ** 20);
  }
  const { stdout, stderr } = await run(["import", "claude-code", source]);
  expect(stdout).toContain("1 imported");
  expect(stderr).toContain("One of its lines is over 64 MB.");
  expect(stderr).toContain("It is over 500 MB.");
  api.reply("Yes.");
  await run(["-r", transcript.id, "-p", "and now?"]);
  expect(api.last.text).toContain(`${"长".repeat(50_000)}the end`);
});

it("imports more text than fits in memory, with the edits in it", async () => {
  const { folder, home, run } = await testProject({ env: MEMORY_CAP });
  const source = tempFolder();
  const transcript = new Transcript(folder);
  const text = "word ".repeat(200_000);
  for (let count = 0; count < 40; count++) {
    transcript.prompt(`${count} ${text}`);
    transcript.edit("a.txt", "", `${count} ${text}`, null);
  }
  transcript.reply({ type: "text", text: "the end" });
  transcript.save(source);
  expect(await run(["import", "claude-code", source])).toMatchObject({ status: 0, stderr: "" });
  const session = Session.open(sessionsDir(openProject(home, folder)), transcript.id, { readOnly: true });
  expect(session.fileRecords.all.filter(({ type }) => type === "step")).toHaveLength(40);
  expect(session.path().at(-1)?.body).toEqual({ content: [{ type: "text", text: "the end" }] });
});

it("logs none of the new messages if one of them is refused", async () => {
  const { folder, home, run } = await testProject({ env: MEMORY_CAP });
  const source = tempFolder();
  const [known, fresh] = [new Transcript(folder), new Transcript(folder)];
  const logOf = ({ id }: Transcript) => join(sessionsDir(openProject(home, folder)), `${id}.jsonl`);
  known.prompt("first");
  known.reply({ type: "text", text: "ok" });
  known.save(source);
  await run(["import", "claude-code", source]);
  const before = readFileSync(logOf(known), "utf8");
  for (const transcript of [known, fresh]) {
    const message = randomUUID();
    transcript.prompt("second");
    for (const letter of "ab") transcript.reply({ type: "text", text: letter.repeat(6 * 2 ** 20) }, message);
    transcript.save(source);
  }
  const { stderr } = await run(["import", "claude-code", source]);
  expect(stderr.match(/prompts or replies is over 10 MB/g)).toHaveLength(2);
  expect(readFileSync(logOf(known), "utf8")).toBe(before);
  expect(existsSync(logOf(fresh))).toBe(false);
});

it("names too many lines, too large a title file and too large a backup", async () => {
  const { folder, run } = await testProject({ env: MEMORY_CAP });
  const source = tempFolder({ [`projects/demo/${randomUUID()}.jsonl`]: "{}\n".repeat(400_001) });
  const [titled, edited] = [new Transcript(folder), new Transcript(folder)];
  for (const transcript of [titled, edited]) {
    transcript.prompt("go");
    transcript.edit("a.txt", "a", "b", "backup");
    transcript.save(source);
  }
  for (const path of [`projects/demo/${titled.id}/custom-title.json`, `file-history/${edited.id}/backup`]) {
    writeFiles(source, { [path]: "a" });
    truncateSync(join(source, path), 2 ** 30);
  }
  const { stdout, stderr } = await run(["import", "claude-code", source]);
  expect(stderr).toContain("over 100,000 messages or 400,000 lines.");
  expect(stderr).toContain("custom-title.json is over 1 MB.");
  expect(stdout).toMatch(/one over 50 MB.*: 1\n1 imported/);
});
