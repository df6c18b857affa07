import { randomBytes } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { UserError } from "../../../src/core/errors.ts";
import { ObjectStore } from "../../../src/core/snapshot/store.ts";
import { SharedThread } from "../../../src/core/snapshot/thread.ts";
import { tempFolder } from "../../support/folders.ts";
import { manyFiles, onDisk, openStore, otherProcess, tracked } from "./support.ts";

const packs = (dir: string) => readdirSync(join(dir, "packs")).map((name) => join(dir, "packs", name));
const packBytes = (dir: string) => packs(dir).reduce((sum, pack) => sum + statSync(pack).size, 0);
const keep = (blobs: string[]) => async () => ({ roots: [], blobs });

async function closedStore(...contents: Buffer[]) {
  const store = openStore();
  const hashes: string[] = [];
  for (const bytes of contents) hashes.push(await store.put(bytes));
  await store.close();
  return { dir: store.dir, hashes };
}

test("empty, small and large objects come back after a restart, from owner-only files", async () => {
  const contents = [Buffer.alloc(0), Buffer.from("你好"), randomBytes(700_000)];
  const { dir, hashes } = await closedStore(...contents);
  const store = openStore(dir);
  for (const [index, hash] of hashes.entries()) expect((await store.get(hash)).compare(contents[index])).toBe(0);
  for (const state of Object.values(onDisk(dir))) expect(state).toMatch(/^(600 |folder 700)/);
});

test("stores that share a thread keep their objects apart, and each gives up its lease", async () => {
  using thread = new SharedThread();
  const [first, second] = [tempFolder(), tempFolder()];
  const hashes: string[] = [];
  const held: boolean[][] = [];
  for (const [index, dir] of [first, second, first].entries()) {
    const store = new ObjectStore(dir, { thread });
    hashes.push(await store.put(Buffer.from(`第 ${index} 个`)));
    held.push(await Promise.all(hashes.map((hash) => store.has(hash))));
    await store.close();
    expect(readdirSync(join(dir, "leases"))).toEqual([]);
  }
  expect(held).toEqual([[true], [false, true], [true, false, true]]);
});

test("a torn tail costs only the object that was being written", async () => {
  const { dir, hashes } = await closedStore(Buffer.from("whole"), Buffer.from("torn"));
  truncateSync(packs(dir)[0], packBytes(dir) - 3);
  const store = openStore(dir);
  expect(String(await store.get(hashes[0]))).toBe("whole");
  await expect(store.get(hashes[1])).rejects.toThrow(UserError);
  expect(String(await store.get(await store.put(Buffer.from("torn"))))).toBe("torn");
});

test.each([20, 300])("damage at byte %i of a pack is never served, spares the rest, and can be healed", async (at) => {
  const first = randomBytes(1000);
  const { dir, hashes } = await closedStore(first, Buffer.from("second"));
  const bytes = readFileSync(packs(dir)[0]);
  bytes[at] ^= 0xff;
  writeFileSync(packs(dir)[0], bytes);
  const store = openStore(dir);
  await expect(store.get(hashes[0])).rejects.toThrow(/missing or damaged/);
  expect(String(await store.get(hashes[1]))).toBe("second");
  expect(await store.get(await store.put(first))).toEqual(first);
});

test("a store of a newer format is refused and left untouched", async () => {
  const dir = tempFolder({ version: "2\n", "packs/a.pack": "new" });
  const before = onDisk(dir);
  const store = openStore(dir);
  await expect(store.put(Buffer.from("x"))).rejects.toThrow(/newer Timeloom/);
  await store.close();
  expect(onDisk(dir)).toEqual(before);
});

test.runIf(process.platform === "linux")(
  "a full disk fails a snapshot clearly, and the next one is whole",
  async () => {
    const folder = tempFolder({ a: randomBytes(100_000), b: randomBytes(200_000), c: "c" });
    const dir = tempFolder();
    const other = await otherProcess("fill-up", dir, folder);
    const [message, root] = JSON.parse(other.said);
    expect(message).toMatch(/disk is full/);
    const copy = tempFolder();
    await openStore(dir).fill(copy, root);
    expect(onDisk(copy)).toEqual(onDisk(folder));
  },
);

test("an open store finds what another process writes later", async () => {
  const store = openStore();
  await store.put(Buffer.from("mine"));
  const { said } = await otherProcess("put", store.dir, "theirs");
  expect(String(await store.get(said))).toBe("theirs");
});

test("temporary files that a dead process left are removed at the next opening", async () => {
  const { store } = await tracked({ a: "a" });
  await store.close();
  const temporary = join(store.dir, "tmp");
  writeFileSync(join(temporary, `${process.pid}-0.replacing`), "half");
  await openStore(store.dir).put(Buffer.from("next"));
  expect(readdirSync(temporary)).toEqual([]);
});

test("the store grows only with what changes", async () => {
  const { store, changes, at } = await tracked({ ...manyFiles(200), "big.bin": randomBytes(500_000) });
  const before = packBytes(store.dir);
  expect(await changes()).toEqual([]);
  expect(packBytes(store.dir)).toBe(before);
  appendFileSync(at("d1/f1.txt"), "more");
  await changes();
  expect(packBytes(store.dir) - before).toBeLessThan(5000);
});

test("a stat cache that names lost objects, or is damaged, is not believed", async () => {
  const { store, folder, root } = await tracked(manyFiles(300));
  await store.close();
  for (const pack of packs(store.dir)) rmSync(pack);
  const [cache] = readdirSync(join(store.dir, "folders"));
  appendFileSync(join(store.dir, "folders", cache), '\n["d1",[7]]\n{"torn');
  const again = openStore(store.dir);
  expect((await again.track(folder).capture()).root).toBe(root);
  const copy = tempFolder();
  await again.fill(copy, root);
  expect(onDisk(copy)).toEqual(onDisk(folder));
});

test("a sweep frees what a dry run said, and keeps what is marked or in use here", async () => {
  const contents = [randomBytes(50_000), randomBytes(50_000), randomBytes(50_000)];
  const { dir, hashes } = await closedStore(...contents);
  const store = openStore(dir);
  await store.get(hashes[1]);
  const before = packBytes(dir);
  const dry = await store.sweep(keep([hashes[0]]), { dryRun: true });
  expect(packBytes(dir)).toBe(before);
  expect(await store.sweep(keep([hashes[0]]), { dryRun: false })).toEqual(dry);
  expect(Math.abs(before - packBytes(dir) - dry.freed)).toBeLessThan(100);
  expect(await Promise.all(hashes.map((hash) => store.has(hash)))).toEqual([true, true, false]);
  expect(await openStore(dir).get(hashes[1])).toEqual(contents[1]);
});

test("a sweep deletes nothing while another process lives, and goes ahead once it is dead", async () => {
  const store = openStore();
  const other = await otherProcess("put", store.dir, "not yet in any log");
  expect(await store.sweep(keep([]), { dryRun: false })).toEqual({ freed: 0, deferred: true });
  expect(packBytes(store.dir)).toBeGreaterThan(0);
  await other.kill();
  expect((await store.sweep(keep([]), { dryRun: false })).deferred).toBe(false);
  expect(packBytes(store.dir)).toBe(0);
});

test("a sweep deletes nothing if someone came and went while the logs were read", async () => {
  const { dir, hashes } = await closedStore(Buffer.from("wanted again"));
  const store = openStore(dir);
  const mark = async () => {
    const visitor = openStore(dir);
    await visitor.has(hashes[0]);
    await visitor.close();
    return { roots: [], blobs: [] };
  };
  expect((await store.sweep(mark, { dryRun: false })).deferred).toBe(true);
  expect(await store.has(hashes[0])).toBe(true);
});

test("a sweep from a container or another machine, which cannot see this process, spoils no later snapshot", async () => {
  const { folder, store, tracker, at } = await tracked({ "old.txt": "in no log yet" });
  for (const lease of readdirSync(join(store.dir, "leases"))) rmSync(join(store.dir, "leases", lease));
  const elsewhere = openStore(store.dir);
  expect((await elsewhere.sweep(keep([]), { dryRun: false })).deferred).toBe(false);
  expect(packBytes(store.dir)).toBe(0);
  writeFileSync(at("new.txt"), "written after the sweep");
  const { root } = await tracker.capture();
  const copy = tempFolder();
  await openStore(store.dir).fill(copy, root);
  expect(onDisk(copy)).toEqual(onDisk(folder));
});

const LONG = Array.from({ length: 300_000 }, (_, index) => `${index}\n`).join("");
const CODE = Array.from({ length: 10_000 }, (_, index) => `function f${index}() {\n}\n\n`).join("");

test.each([
  ["edits apart", "a\nb\nc\nd\n", "A\nb\nc\nd\n", "a\nb\nc\nD\n", "clean", "A\nb\nc\nD\n"],
  ["GBK and CRLF", "\xd6\xd0\r\nb\r\nc", "\xce\xc4\r\nb\r\nc", "\xd6\xd0\r\nb\r\nC", "clean", "\xce\xc4\r\nb\r\nC"],
  ["one line twice", "a\nb", "a\nx", "a\ny", "conflict", "a\n<<<<<<< now\nx\n=======\ny\n>>>>>>> then\n"],
  ["binary files", "\0a", "\0b", "\0c", "unmergeable", undefined],
  [
    "endless equal lines",
    "\n".repeat(50_000),
    `a${"\n".repeat(50_000)}b`,
    `c${"\n".repeat(50_000)}`,
    "unmergeable",
    undefined,
  ],
  ["both ends of long code", `a\n${CODE}z`, `b\n${CODE}z`, `a\n${CODE}y`, "clean", `b\n${CODE}y`],
  [
    "a conflict at one end of long code",
    `a\n${CODE}z\n`,
    `b\n${CODE}x\n`,
    `a\n${CODE}y\n`,
    "conflict",
    `b\n${CODE}<<<<<<< now\nx\n=======\ny\n>>>>>>> then\n`,
  ],
  ["changes too far apart", `a\n${LONG}z\n`, `b\n${LONG}z\n`, `a\n${LONG}y\n`, "unmergeable", undefined],
  ["near changes in a long file", `${LONG}a\nm\nz`, `${LONG}b\nm\nz`, `${LONG}a\nm\ny`, "clean", `${LONG}b\nm\ny`],
])("merging %s", async (_, base, ours, theirs, kind, text) => {
  const store = openStore();
  const [o, a, b] = await Promise.all([base, ours, theirs].map((side) => store.put(Buffer.from(side, "latin1"))));
  const merged = await store.merge3(o, a, b, { ours: "now", theirs: "then" });
  expect(merged.kind).toBe(kind);
  expect("hash" in merged ? (await store.get(merged.hash)).toString("latin1") : undefined).toBe(text);
});
