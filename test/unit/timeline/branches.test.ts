import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { forkRoot, mergedRoots } from "../../../src/core/timeline/needed.ts";
import { lines, newRig, treeOf } from "./rig.ts";

async function forked() {
  const main = await newRig({ "a.txt": lines(), ".env": "KEY=1" });
  await main.turn("start", { "start.txt": "start" });
  return { main, branch: await main.fork({ ownFolder: true, name: "side" }) };
}

describe("forks", () => {
  test("a fork rewinds its ancestors' prompts, in its own folder only", async () => {
    const { main, branch } = await forked();
    expect(branch.tree).toEqual(main.tree);
    expect(branch.notes.join()).toContain(branch.folder);
    expect(branch.timeline.formerFolders()).toEqual([main.folder]);
    await branch.rewind("1");
    expect([existsSync(`${branch.folder}/start.txt`), main.read("start.txt")]).toEqual([false, "start"]);
  });

  test("a fork from a step holds the files as they were then", async () => {
    const main = await newRig({ "a.txt": "0" });
    await main.turn("edit", { "a.txt": "1", "b.txt": "1" });
    await main.turn("more", "echo 2 > a.txt");
    const first = main.timeline.point("1");
    const branch = await main.fork({ at: first.kind === "prompt" ? first.steps[1] : first, ownFolder: true });
    expect([branch.tree, branch.prompts]).toEqual([{ "a.txt": "644 1" }, ["edit"]]);
    expect((await branch.undo()).conflicts).toEqual([]);
    expect(branch.tree).toEqual({ "a.txt": "644 0" });
  });

  test("a removed folder comes back with its hand edits, and can be merged meanwhile", async () => {
    const { main, branch } = await forked();
    branch.byHand({ "hand.txt": "hand" });
    const before = branch.tree;
    await branch.timeline.removeFolder();
    expect(existsSync(branch.folder)).toBe(false);
    expect((await main.merge(branch)).written).toEqual(["hand.txt"]);
    const reopened = await branch.restart();
    await reopened.timeline.folder?.prepared;
    expect(reopened.tree).toEqual(before);
  });
});

describe("coming back to a shared folder", () => {
  async function diverged() {
    const main = await newRig({ "a.txt": lines() });
    await main.turn("start", { "a.txt": lines({ 2: "main" }) });
    const sibling = await main.fork();
    expect(await sibling.timeline.planReturn()).toBeUndefined();
    await sibling.turn("diverge", { "a.txt": lines({ 2: "sibling" }), "b.txt": "sibling" });
    main.byHand({ "hand.txt": "hand" });
    const plan = await main.timeline.planReturn();
    if (!plan) throw new Error("The sibling's changes went unnoticed.");
    return { main, sibling, plan, own: { "a.txt": `644 ${lines({ 2: "main" })}`, "hand.txt": "644 hand" } };
  }

  test("each branch can bring its files back, and hand edits stay", async () => {
    const { main, sibling, plan, own } = await diverged();
    const theirs = main.tree;
    await main.timeline.apply(plan);
    expect([main.tree, await main.timeline.planReturn()]).toEqual([own, undefined]);
    await sibling.timeline.apply((await sibling.timeline.planReturn()) ?? plan);
    expect(main.tree).toEqual(theirs);
  });

  test("it can open in a folder of its own", async () => {
    const { main, sibling, own } = await diverged();
    await main.timeline.moveToOwnFolder();
    await main.timeline.folder?.prepared;
    expect([main.tree, treeOf(sibling.folder)["b.txt"]]).toEqual([own, "644 sibling"]);
  });

  test("keeping the files tells the model, and is not asked about again", async () => {
    const { main, plan } = await diverged();
    await main.timeline.keepFiles(plan);
    expect(main.notes.join()).toContain("- b.txt");
    expect(await main.timeline.planReturn()).toBeUndefined();
  });

  test("an unrelated session's work is no reason to ask", async () => {
    const main = await newRig();
    await main.turn("start", { "a.txt": "a" });
    await (await main.neighbour()).turn("other", { "a.txt": "b" });
    expect(await main.timeline.planReturn()).toBeUndefined();
  });
});

describe("merges", () => {
  test("both sides' changes join, the conversation is told, and undo takes it back", async () => {
    const { main, branch } = await forked();
    await main.turn("top", { "a.txt": lines({ 2: "main" }) });
    await branch.turn("bottom", { "a.txt": lines({ 9: "side" }), "new/b.txt": "b" });
    await branch.turn("remove", "rm start.txt");
    const before = main.tree;
    expect(await main.merge(branch)).toMatchObject({ written: ["a.txt", "new/b.txt"], deleted: ["start.txt"] });
    expect(main.read("a.txt")).toBe(lines({ 2: "main", 9: "side" }));
    expect(main.notes.join()).toMatch(/"side".*- bottom\n- remove/s);
    expect(mergedRoots(main.session.fileRecords.all)).toHaveLength(1);
    await main.undo();
    expect([main.tree, main.prompts, mergedRoots(main.session.fileRecords.all)]).toEqual([
      before,
      ["start", "top"],
      [],
    ]);
    expect((await main.merge(branch)).written).toEqual(["a.txt", "new/b.txt"]);
    expect(forkRoot(branch.session.fileRecords.all)).toBeDefined();
  });

  test("a second merge brings only what is new, in either direction", async () => {
    const { main, branch } = await forked();
    await branch.turn("one", { "a.txt": lines({ 2: "side" }), "b.txt": "b" });
    await main.merge(branch);
    await main.turn("rework", "rm b.txt; sed -i s/side/reworked/ a.txt");
    await branch.turn("two", { "a.txt": lines({ 2: "side", 9: "later" }) });
    expect(await main.merge(branch)).toMatchObject({ written: ["a.txt"], conflicts: [] });
    expect(main.read("a.txt")).toBe(lines({ 2: "reworked", 9: "later" }));
    expect((await branch.merge(main)).conflicts).toEqual([]);
    expect(branch.tree).toEqual(main.tree);
  });

  test("files that were not chosen, or were kept in a conflict, come up again", async () => {
    const { main, branch } = await forked();
    await main.turn("ours", { "a.txt": lines({ 2: "main" }) });
    await branch.turn("theirs", { "a.txt": lines({ 2: "side" }), "b.txt": "b", "c.txt": "c" });
    expect((await main.merge(branch, ["b.txt"])).written).toEqual(["b.txt"]);
    expect(await main.merge(branch)).toMatchObject({ written: ["c.txt"], conflicts: [{ path: "a.txt" }] });
    await main.merge(branch, undefined, { conflicts: "markers" });
    expect(main.read("a.txt")).toMatch(/main\n={7}\nside\n>{7} side/);
    expect((await main.timeline.planMerge(branch.timeline)).files).toEqual([]);
  });

  test("what a branch never got, or built for itself, is no part of a merge", async () => {
    const files = { ".gitignore": "build/\nout/\n", "build/x": "x", "big.bin": "x".repeat(200) };
    const main = await newRig(files, { rules: { maxFileBytes: 100 } });
    await main.turn("start");
    const branch = await main.fork({ ownFolder: true });
    await branch.turn("build", "mkdir out; touch out/y new.txt");
    const before = main.tree;
    expect(await main.merge(branch)).toMatchObject({ written: ["new.txt"], deleted: [], conflicts: [], warnings: [] });
    expect(main.tree).toEqual({ ...before, "new.txt": "644 " });
  });

  test("a branch's diff is against the fork point, whatever the parent did since", async () => {
    const { main, branch } = await forked();
    const other = await main.fork({ ownFolder: true });
    await main.turn("parent", { "parent.txt": "p" });
    await branch.turn("one", { "one.txt": "1\n" });
    await other.turn("two", { "two.txt": "2\n" });
    const reopened = await branch.restart();
    const paths = async (changes: Promise<{ path: string }[]>) => (await changes).map(({ path }) => path);
    expect(await paths(reopened.timeline.changesSinceFork(main.timeline))).toEqual(["one.txt"]);
    expect(await paths(reopened.timeline.compare(other.timeline))).toEqual(["one.txt", "two.txt"]);
    expect(await reopened.timeline.branchStat()).toEqual({ files: 1, added: 1, removed: 0 });
    expect((await other.merge(reopened)).written).toEqual(["one.txt"]);
  });
});
