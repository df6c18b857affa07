import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ObjectStore } from "../../../src/core/snapshot/store.ts";
import { importSteps } from "../../../src/core/timeline/import.ts";
import { neededObjects } from "../../../src/core/timeline/needed.ts";
import { tempFolder } from "../../support/folders.ts";
import { lines, newRig, treeOf } from "./rig.ts";

const GIT = "git -c user.name=Test -c user.email=test@example.com";

describe("what comes back", () => {
  test("whatever a command did: edits, deletions, renames, modes, links, empty folders and odd names", async () => {
    const rig = await newRig({
      "src/a.txt": "foo\n",
      "src/lib/b.bin": Buffer.from([0, 255, 1]),
      "运行.sh": "echo\r\n",
      ".env": "KEY=1\n",
      ".gitignore": ".env\n",
    });
    execFileSync("bash", ["-ec", "mkdir empty; ln -s src/a.txt link; chmod 755 运行.sh"], { cwd: rig.folder });
    const before = rig.tree;
    await rig.turn(
      "wreck it",
      "sed -i s/foo/bar/ src/a.txt; mv src moved; rmdir empty; rm link .env; chmod 600 运行.sh; mkdir -p n/m; echo > $'new\\nline'",
    );
    const after = rig.tree;
    await rig.rewind("1");
    expect(rig.tree).toEqual(before);
    await rig.redo();
    expect(rig.tree).toEqual(after);
  });

  test("a file that Write changed outside the project, and the folders that it made", async () => {
    const outside = tempFolder({ "config.json": "{}" });
    const rig = await newRig();
    const before = treeOf(outside);
    await rig.turn("configure", { [join(outside, "config.json")]: "[]", [join(outside, "new/dir/x")]: "x" });
    await rig.undo();
    expect(treeOf(outside)).toEqual(before);
  });

  test("a file that Write changed in an ignored folder, by a plain and by an exact rewind", async () => {
    const rig = await newRig({ ".gitignore": "dist/\n", "dist/out.js": "old", "dist/other.js": "other" });
    const before = rig.tree;
    await rig.turn("patch", { "dist/out.js": "new", "dist/added.js": "added" });
    await rig.rewind("1", { exact: true });
    expect(rig.tree).toEqual(before);
    await rig.redo();
    await rig.rewind("1");
    expect(rig.tree).toEqual(before);
  });

  test("the working files of a nested repository, with no .git touched and a word on HEAD", async () => {
    const rig = await newRig({ "a.txt": "1", "sub/b.txt": "1" });
    execFileSync("bash", ["-ec", `git init -q; git add a.txt; ${GIT} commit -qm one; git init -q sub`], {
      cwd: rig.folder,
    });
    await rig.turn("commit", `echo 2 > a.txt; echo 2 > sub/b.txt; ${GIT} commit -qam two`);
    const repositories = () => [".git", "sub/.git"].map((path) => treeOf(join(rig.folder, path)));
    const before = repositories();
    const { warnings } = await rig.rewind("1");
    expect([rig.read("a.txt"), rig.read("sub/b.txt")]).toEqual(["1", "1"]);
    expect(repositories()).toEqual(before);
    expect(warnings).toEqual([expect.stringMatching(/HEAD has moved.*git reset \w{10}/)]);
  });

  test("a step of thousands of files, which adds only a few hundred bytes to the log", async () => {
    const rig = await newRig();
    await rig.turn("generate", "mkdir out; cd out; touch {1..2000}");
    await rig.undo();
    expect(rig.tree).toEqual({});
    expect(statSync(rig.session.file).size).toBeLessThan(4000);
  });

  test("an imported prompt's files, which have no whole snapshot", async () => {
    const rig = await newRig({ "a.txt": "new", "b.txt": "made" });
    const prompt = rig.session.add({ kind: "prompt", title: "old", body: { text: "old", content: [] } });
    await importSteps(rig.session, rig.options.store, prompt, [
      { path: join(rig.folder, "a.txt"), before: Buffer.from("old"), after: Buffer.from("new") },
      { path: "b.txt", before: undefined, after: Buffer.from("made") },
    ]);
    const point = rig.timeline.point("1");
    expect((await rig.timeline.diff(point)).map(({ path }) => path)).toEqual(["a.txt", "b.txt"]);
    await expect(rig.rewind(point, { exact: true })).rejects.toThrow("no snapshot of the whole folder");
    await rig.rewind(point);
    expect(rig.tree).toEqual({ "a.txt": "644 old" });
  });
});

describe("what stays", () => {
  test("a hand edit to other lines, of which the model is told", async () => {
    const rig = await newRig({ "a.txt": lines() });
    await rig.turn("edit", { "a.txt": lines({ 2: "agent" }) });
    rig.byHand({ "a.txt": lines({ 2: "agent", 9: "hand" }) });
    await rig.undo();
    expect(rig.read("a.txt")).toBe(lines({ 9: "hand" }));
    expect(rig.notes.join()).toContain("- a.txt");
  });

  test.each([
    ["keep", lines({ 2: "hand" })],
    ["overwrite", lines()],
    ["markers", expect.stringMatching(/<{7} current\nhand\n={7}\nline 2\n>{7} checkpoint/)],
  ] as const)("a conflict is settled by %s, and redo gives the hand edit back", async (conflicts, expected) => {
    const rig = await newRig({ "a.txt": lines() });
    await rig.turn("edit", { "a.txt": lines({ 2: "agent" }) });
    rig.byHand({ "a.txt": lines({ 2: "hand" }) });
    const result = await rig.rewind("1", {}, { conflicts });
    expect(rig.read("a.txt")).toEqual(expected);
    expect(result.conflicts.length).toBe(conflicts === "overwrite" ? 0 : 1);
    await rig.redo();
    expect(rig.read("a.txt")).toBe(lines({ 2: "hand" }));
  });

  test("taking the last change back by hand is no conflict, and an earlier hand edit still stays", async () => {
    const rig = await newRig({ "a.txt": lines() });
    await rig.turn("one", { "a.txt": lines({ 2: "one" }) });
    rig.byHand({ "a.txt": lines({ 2: "one", 9: "hand" }) });
    await rig.turn("two", { "a.txt": lines({ 2: "two", 9: "hand" }) });
    rig.byHand({ "a.txt": lines({ 2: "one", 9: "hand" }) });
    expect((await rig.rewind("1")).conflicts).toEqual([]);
    expect(rig.read("a.txt")).toBe(lines({ 9: "hand" }));
  });

  test("a file that the user put into a folder that the agent made", async () => {
    const rig = await newRig();
    await rig.turn("scaffold", { "new/agent.txt": "agent" });
    rig.byHand({ "new/mine.txt": "mine" });
    expect(await rig.undo()).toMatchObject({ deleted: ["new/agent.txt"], conflicts: [] });
    expect(Object.keys(rig.tree)).toEqual(["new", "new/mine.txt"]);
  });

  test("what lies behind a link that has taken a folder's place", async () => {
    const elsewhere = tempFolder();
    const rig = await newRig({ "dir/a.txt": "a" });
    await rig.turn("delete", "rm dir/a.txt");
    execFileSync("bash", ["-ec", `rmdir dir; ln -s ${elsewhere} dir`], { cwd: rig.folder });
    expect((await rig.undo()).conflicts).toEqual([{ path: "dir/a.txt", markers: false }]);
    expect(treeOf(elsewhere)).toEqual({});
  });

  test("another session's work, even if it was done while this one's command ran", async () => {
    const rig = await newRig({ "shared.txt": lines() });
    const other = await rig.neighbour();
    rig.ask("long command");
    await rig.call("Bash", "long", undefined, async () => {
      rig.byHand({ "mine.txt": "mine", "shared.txt": lines({ 2: "mine" }) });
      await other.turn("meanwhile", { "theirs.txt": "theirs", "shared.txt": lines({ 2: "mine", 9: "theirs" }) });
    });
    await rig.finish();
    await rig.undo();
    expect(rig.tree).toEqual({ "theirs.txt": "644 theirs", "shared.txt": `644 ${lines({ 9: "theirs" })}` });
  });

  test("output that is too large or ignored, which is named and never deleted", async () => {
    const rig = await newRig({ ".gitignore": "cache/\n" }, { rules: { maxFileBytes: 100 } });
    await rig.turn("run", "head -c 1000 /dev/zero > big.bin; mkdir cache; touch cache/x small.txt");
    for (const exact of [false, true]) {
      const { warnings } = await rig.rewind("1", { restore: "code", exact });
      expect(Object.keys(rig.tree).sort()).toEqual([".gitignore", "big.bin", "cache", "cache/x"]);
      expect(warnings).toEqual(["Not captured, so left as it is: big.bin, cache"]);
    }
  });

  test("a file that a command moved in from where no snapshot reaches, unless the user says otherwise", async () => {
    const rig = await newRig({ ".gitignore": "data/\n", "data/rows.csv": "rows", "a.txt": "a" });
    const downloads = tempFolder({ "paper.pdf": "paper", "copied.txt": "copied" });
    await expect.poll(() => Date.now() - statSync(downloads).ctimeMs).toBeGreaterThan(50);
    await rig.turn("rename", "mv a.txt b.txt; echo more >> b.txt");
    await rig.turn("gather", `mv data kept; mv ${downloads}/paper.pdf .; cp -p ${downloads}/copied.txt .`);
    await rig.turn("tidy", "mv paper.pdf final.pdf");
    const { conflicts } = await rig.rewind("1", { restore: "code" });
    expect(conflicts.map(({ path }) => path)).toEqual(["final.pdf", "kept/rows.csv"]);
    expect(Object.keys(rig.tree)).toEqual([".gitignore", "a.txt", "final.pdf", "kept", "kept/rows.csv"]);
    await rig.rewind("1", { restore: "code" }, { conflicts: "overwrite" });
    expect(Object.keys(rig.tree)).toEqual([".gitignore", "a.txt"]);
  });

  test("a file that changes between the preview and the move", async () => {
    const rig = await newRig({ "a.txt": "1", "b.txt": "1" });
    await rig.turn("edit", { "a.txt": "2", "b.txt": "2" });
    const plan = await rig.timeline.planUndo();
    rig.byHand({ "a.txt": "late" });
    expect(await rig.timeline.apply(plan)).toMatchObject({ written: ["b.txt"], conflicts: [{ path: "a.txt" }] });
    expect(rig.read("a.txt")).toBe("late");
  });

  test("unticked files, which a later rewind still takes back", async () => {
    const rig = await newRig();
    await rig.turn("first");
    await rig.turn("second", { "a.txt": "a", "dir/b.txt": "b" });
    await rig.rewind("2", {}, { paths: ["a.txt"] });
    expect(Object.keys(rig.tree)).toEqual(["dir", "dir/b.txt"]);
    expect(rig.notes.join()).toContain("- dir/b.txt");
    await rig.undo();
    expect(rig.tree).toEqual({});
  });
});

describe("refusals", () => {
  test("with its snapshots gone a rewind touches nothing, and the conversation can still go back", async () => {
    let rig = await newRig({ "a.txt": "old" });
    await rig.turn("edit", { "a.txt": "new", "b.txt": "made" });
    const store = new ObjectStore(tempFolder());
    rig = await (await rig.restart()).with({ store });
    const before = rig.tree;
    await expect(rig.undo()).rejects.toThrow("missing from the store");
    expect([rig.tree, rig.prompts]).toEqual([before, ["edit"]]);
    await rig.rewind("1", { restore: "conversation" });
    expect(rig.prompts).toEqual([]);
    await rig.closeAll();
    await store.close();
  });

  test("a checkpoint whose capture failed does not stand on an older snapshot", async () => {
    const rig = await newRig({ "a.txt": "1" });
    await rig.turn("first", "true");
    const away = `${rig.folder}-away`;
    execFileSync("mv", [rig.folder, away]);
    rig.ask("second");
    await expect(rig.bash("true")).rejects.toThrow("its checkpoint failed");
    rig.timeline.runUnrecorded();
    await rig.call("Bash", "repair", undefined, () => execFileSync("mv", [away, rig.folder]));
    await rig.finish();
    expect((await rig.timeline.planUndo()).warnings).toEqual([expect.stringMatching(/without a checkpoint.*repair/)]);
    expect(rig.problems.splice(0)).toEqual([expect.stringContaining("A checkpoint failed")]);
    await expect(rig.rewind("2", { exact: true })).rejects.toThrow("no snapshot of the whole folder");
    expect(rig.read("a.txt")).toBe("1");
  });

  test("a plugin can refuse a move, and a plan that is out of date is refused", async () => {
    let refusal: string | undefined = "Not on a Friday.";
    const hooks = { beforeMove: async () => refusal, moved: () => undefined, checkpoint: () => undefined };
    const rig = await newRig({}, { hooks });
    await rig.turn("write", { "a.txt": "a" });
    await expect(rig.undo()).rejects.toThrow("Not on a Friday.");
    refusal = undefined;
    const plan = await rig.timeline.planUndo();
    await rig.turn("more");
    await expect(rig.timeline.apply(plan)).rejects.toThrow("has moved on");
    expect(rig.read("a.txt")).toBe("a");
  });

  test("a mistyped path is an error", async () => {
    const rig = await newRig();
    await rig.turn("write", { "a.txt": "a" });
    await expect(rig.rewind("1", { paths: ["a.tx"] })).rejects.toThrow("a.tx");
  });
});

describe("moves", () => {
  test("redo works after new work and a restart, and the new work can be entered again", async () => {
    let rig = await newRig({ "a.txt": "0" });
    await rig.turn("one", { "a.txt": "1" });
    await rig.turn("two", { "a.txt": "2" });
    expect((await rig.undo()).draft).toBe("two");
    await rig.turn("other", { "a.txt": "x", "b.txt": "x" });
    rig = await rig.restart();
    await rig.redo();
    expect([rig.prompts, rig.tree]).toEqual([["one", "two"], { "a.txt": "644 2" }]);
    const [tip, ...others] = rig.timeline.abandoned();
    expect([tip?.title, others]).toEqual(["other", []]);
    await rig.rewind(tip?.id ?? "");
    expect([rig.prompts, rig.tree]).toEqual([["one", "other"], { "a.txt": "644 x", "b.txt": "644 x" }]);
  });

  test("any step and any bookmark is a point", async () => {
    const rig = await newRig();
    await rig.turn("three writes", { a: "a", b: "b", c: "c" });
    await rig.timeline.bookmark("all three");
    const steps = () => rig.timeline.points().flatMap((point) => (point.kind === "prompt" ? point.steps : []));
    await rig.rewind(steps()[1]?.id ?? "");
    expect([Object.keys(rig.tree), steps().map(({ title }) => title)]).toEqual([["a"], ["a"]]);
    await rig.rewind("all three");
    expect(Object.keys(rig.tree)).toEqual(["a", "b", "c"]);
  });

  test("the model is told what a restore of code alone or conversation alone left different", async () => {
    const rig = await newRig();
    await rig.turn("one", { "a.txt": "a" });
    await rig.turn("two", { "b.txt": "b" });
    await rig.rewind("2", { restore: "conversation" });
    expect(rig.notes).toEqual([expect.stringMatching(/changes that it does not show:\n- b\.txt\n/)]);
    await rig.rewind("1", { restore: "code" });
    expect(rig.notes.at(-1)).toMatch(/Deleted:\n- a\.txt\n- b\.txt/);
    expect(rig.prompts).toEqual(["one"]);
  });

  test("undo takes back a compaction, and leaves the files", async () => {
    const rig = await newRig();
    const from = await rig.turn("one", { "a.txt": "a" });
    const to = rig.session.head ?? "";
    const sizes = { tokensBefore: 9, tokensAfter: 1 };
    rig.session.add({ kind: "compaction", from, to, strategy: "summary", ...sizes, body: { replacement: [] } });
    await rig.undo();
    expect([rig.session.head, rig.read("a.txt")]).toEqual([to, "a"]);
  });

  test("a total counts the lines of every file, or of none", async () => {
    const rig = await newRig();
    await rig.turn("many", "seq 500 | split -l 1 - a");
    await rig.turn("more", "seq 501 | split -l 1 - b");
    const { timeline } = rig;
    expect(await timeline.stat(timeline.point("1"))).toEqual({ files: 500, added: 500, removed: 0 });
    expect(await timeline.stat(timeline.point("2"))).toEqual({ files: 501, added: 0, removed: 0 });
    expect(await timeline.branchStat()).toEqual({ files: 1001, added: 0, removed: 0 });
  });

  test("a subagent's steps inside a running call go with the parent's prompt", async () => {
    const rig = await newRig({ "a.txt": "0" });
    const { signal } = new AbortController();
    const inner = (content: string) =>
      rig.timeline.step({ toolUseId: content, tool: "Bash", title: content, paths: undefined, signal }, async () =>
        rig.byHand({ "a.txt": content }),
      );
    rig.ask("delegate");
    await rig.call("Agent", "helper", undefined, () => inner("1").then(() => inner("2")));
    await rig.finish();
    expect(await rig.timeline.stat(rig.timeline.point("1"))).toEqual({ files: 1, added: 1, removed: 1 });
    expect((await rig.undo()).conflicts).toEqual([]);
    expect(rig.read("a.txt")).toBe("0");
  });

  test("a background command's changes go, but not what may be a hand edit between turns", async () => {
    const rig = await newRig();
    rig.ask("serve");
    await rig.bash("true");
    const end = rig.timeline.background("server");
    await rig.timeline.planUndo();
    rig.byHand({ "during.log": "log" });
    await rig.finish();
    rig.byHand({ "between.txt": "mine" });
    expect((await rig.undo()).conflicts).toEqual([{ path: "between.txt", markers: false }]);
    expect(Object.keys(rig.tree)).toEqual(["between.txt"]);
    end();
  });
});

describe("after a crash", () => {
  test.each(["Bash", "Write"])("a %s step that never ended can be rewound", async (tool) => {
    let rig = await newRig({ "a.txt": "old" });
    const file = join(rig.folder, "a.txt");
    rig.ask("edit");
    await new Promise<void>((written) => {
      void rig.call(tool, "edit", tool === "Write" ? [file] : undefined, () => {
        writeFileSync(file, "half");
        written();
        return new Promise(() => undefined);
      });
    });
    rig = await rig.restart({ crash: true });
    const plan = await rig.timeline.planUndo();
    expect(plan.files).toMatchObject([{ path: "a.txt", doubt: "crash" }]);
    await rig.timeline.apply(plan);
    expect(rig.read("a.txt")).toBe("old");
  });
});

test("a sweep that keeps what the records need leaves every point usable", async () => {
  let rig = await newRig({ "a.txt": "0" });
  await rig.turn("many", "for n in {1..9}; do echo $n > $n.txt; done; echo 1 > a.txt");
  await rig.turn("again", { "a.txt": "2" });
  rig = await rig.restart();
  await rig.options.store.close();
  const store = new ObjectStore(rig.options.store.dir);
  await store.sweep(() => neededObjects(rig.session.fileRecords.all, store), { dryRun: false });
  rig = await rig.with({ store });
  rmSync(join(rig.folder, "5.txt"));
  await rig.rewind("2", { exact: true });
  expect(readFileSync(join(rig.folder, "5.txt"), "utf8")).toBe("5\n");
  await rig.rewind("1");
  expect([rig.read("a.txt"), existsSync(join(rig.folder, "5.txt"))]).toEqual(["0", false]);
  await rig.closeAll();
  await store.close();
});
