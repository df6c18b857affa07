import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ObjectStore } from "../../../src/core/snapshot/store.ts";
import { trustedCtime, UNTRUSTED } from "../../../src/core/snapshot/worker/live-tree.ts";
import { tempFolder, writeFiles } from "../../support/folders.ts";
import { commitAll, git, manyFiles, onDisk, openStore, tracked } from "./support.ts";

const IGNORED = { kind: "uncaptured", reason: "ignored" };
const FILE = { kind: "file" };
const WATCH = { watchFrom: 1 };
const onLinux = process.platform === "linux";

describe.each([
  ["scanning", {}],
  ["watching", WATCH],
])("when %s", (_, mode) => {
  test("small ignored files are captured, and ignored folders and large files are named as not captured", async () => {
    const files = {
      ".gitignore": "\ufeff.env\r\n*.log\r\n输出/\r\n",
      ".env": "KEY=1",
      "big.log": "x".repeat(200),
      "big.txt": "x".repeat(200),
      "huge.txt": "x".repeat(2000),
      "输出/a": "a",
      "node_modules/m/i.js": "",
      "secret.pem": "",
    };
    const rules = { ...mode, maxFileBytes: 1000, maxIgnoredFileBytes: 100, exclude: ["*.pem"] };
    const { entry, tracker } = await tracked(files, rules, (folder) => execFileSync("mkfifo", [join(folder, "pipe")]));
    expect(await entry(".env")).toMatchObject(FILE);
    expect(await entry("big.txt")).toMatchObject(FILE);
    expect(await entry("输出/a")).toEqual(IGNORED);
    expect(await entry("nothing")).toEqual({ kind: "absent" });
    expect(Object.fromEntries(tracker.status.uncaptured.map(({ path, reason }) => [path, reason]))).toEqual({
      "big.log": "ignored",
      "huge.txt": "large",
      node_modules: "ignored",
      pipe: "special",
      "secret.pem": "ignored",
      输出: "ignored",
    });
  });

  test("a folder that becomes ignored is not reported as deleted", async () => {
    const { changes, at } = await tracked({ "out/deep/a": "a" }, mode);
    fs.writeFileSync(at(".gitignore"), "deep/\n");
    const found = (await changes()).map(({ path, after }) => `${path} ${after.kind}`);
    expect(found).toEqual([".gitignore file", "out/deep uncaptured"]);
  });

  test.each(["2", "4"])("what git tracks in an ignored folder is captured, with index version %s", async (version) => {
    const files = { ".gitignore": "dist/\n", "dist/lib/保留.js": "1", "dist/lib/keep.js": "1", "dist/made.js": "2" };
    const { entry, changes, folder } = await tracked(files, mode, (folder) => {
      commitAll(folder);
      git(folder, "add", "-f", "dist/lib");
      git(folder, "update-index", "--index-version", version);
    });
    expect(await entry("dist/lib/保留.js")).toMatchObject(FILE);
    expect(await entry("dist/made.js")).toEqual(IGNORED);
    git(folder, "rm", "-qf", "dist/lib/keep.js");
    expect(await changes()).toMatchObject([{ path: "dist/lib/keep.js", before: FILE, after: { kind: "absent" } }]);
  });

  test("nested repositories have their files captured, and no .git is read into a snapshot or written to", async () => {
    let before = {};
    const { entry, folder, tracker } = await tracked({ ".gitignore": "lib/\n", "sub/lib/a": "a" }, mode, (folder) => {
      commitAll(folder);
      git(join(folder, "sub"), "init", "-q");
      before = onDisk(folder);
    });
    expect(await entry("sub/lib/a")).toMatchObject(FILE);
    expect(await entry("sub/.git")).toEqual({ kind: "absent" });
    expect(onDisk(folder)).toEqual(before);
    git(folder, "pack-refs", "--all");
    expect((await tracker.capture()).gitHead).toBe(git(folder, "rev-parse", "HEAD"));
  });

  test("a rewrite that keeps size and mtime is seen, as is a write through a hard link", async () => {
    const outside = join(tempFolder(), "link");
    const { changes, at } = await tracked({ a: "one", b: "one" }, mode, (folder) => {
      fs.utimesSync(join(folder, "a"), 1000, 1000);
      fs.linkSync(join(folder, "b"), outside);
    });
    fs.writeFileSync(at("a"), "two");
    fs.utimesSync(at("a"), 1000, 1000);
    fs.writeFileSync(outside, "two");
    expect((await changes()).map(({ path }) => path)).toEqual(["a", "b"]);
  });

  test("a file that a tool touched in an ignored folder is tracked from then on, after a restart too", async () => {
    const { tracker, store, folder, entry } = await tracked(
      { a: "", "node_modules/m/a": "a", "node_modules/m/b": "" },
      mode,
    );
    await tracker.captureTargets(["node_modules/m/a"]);
    expect(await entry("node_modules/m/a")).toMatchObject(FILE);
    expect(await entry("node_modules/m/b")).toEqual(IGNORED);
    const { root } = await tracker.capture();
    await store.close();
    expect((await openStore(store.dir).track(folder).capture()).root).toBe(root);
  });

  test.skipIf(process.getuid?.() === 0)("what cannot be read is not captured, until it can be", async () => {
    const { changes, at } = await tracked({ file: "f", "folder/a": "a" }, mode);
    const modes = ["file", "folder"].map((name) => [at(name), fs.statSync(at(name)).mode] as const);
    for (const [path] of modes) fs.chmodSync(path, 0);
    const found = await changes();
    for (const [path, mode] of modes) fs.chmodSync(path, mode);
    expect(found.map(({ after }) => after)).toEqual(Array(2).fill({ kind: "uncaptured", reason: "unreadable" }));
    expect(await changes()).toEqual([]);
  });

  test("a folder that is gone fails the capture, and is captured again once it is back", async () => {
    const { tracker, folder, changes } = await tracked({ a: "a" }, mode);
    fs.rmSync(folder, { recursive: true });
    await expect(tracker.capture()).rejects.toThrow(/no longer exists/);
    writeFiles(folder, { b: "b" });
    expect((await changes()).map(({ path }) => path)).toEqual(["a", "b"]);
    writeFiles(folder, { c: "c" });
    expect(await changes()).toHaveLength(3);
  });
});

test("snapshots that wait for the first scan show the files as they were before later writes", async () => {
  const folder = tempFolder({ ...manyFiles(3000), "z.txt": "zero" });
  const store = openStore();
  const tracker = store.track(folder);
  const first = tracker.capture();
  await tracker.captureTargets(["z.txt", "new/deep/file"]);
  expect(tracker.status.phase).not.toBe("ready");
  writeFiles(folder, { "z.txt": "one!!", "new/deep/file": "" });
  const second = tracker.capture();
  await tracker.captureTargets(["z.txt"]);
  writeFiles(folder, { "z.txt": "second" });
  const found = await store.diff((await first).root, (await second).root);
  expect(found.map(({ path }) => path)).toEqual(["new", "new/deep", "new/deep/file", "z.txt"]);
  expect(found.at(-1)).toMatchObject({ before: { size: 4 }, after: { size: 5 } });
  expect(tracker.status).toMatchObject({ phase: "ready", mode: onLinux ? "watch" : "scan" });
});

test("the targets of a write are where its links lead, outside the folder too", async () => {
  const outside = tempFolder({ real: "r" });
  const { tracker, at } = await tracked({ a: "" });
  fs.symlinkSync(outside, at("out"));
  fs.symlinkSync("out/new/file", at("dangling"));
  const targets = await tracker.captureTargets([at("out/real"), "dangling"]);
  expect([...targets.keys()]).toEqual(["real", "new", "new/file"].map((path) => join(outside, path)));
  expect((await tracker.capturePaths(["out/real"])).get("out/real")).toEqual({ kind: "absent" });
});

test.each([[{ maxFiles: 5 }], [{ maxBytes: 20 }]])("past %o only edited files are tracked", async (limit) => {
  const { tracker, entry } = await tracked(manyFiles(10), limit);
  expect(tracker.status).toMatchObject({ mode: "edited", fallback: "huge" });
  await tracker.captureTargets(["d1/f1.txt"]);
  expect(await entry("d1/f1.txt")).toMatchObject(FILE);
  expect(await entry("d2/f2.txt")).toEqual(IGNORED);
});

test("without git, a .gitignore that ignores everything does not leave the project uncaptured", async () => {
  const { entry } = await tracked({ ".gitignore": "out/\n/*\n!/debian/\n", "src/a": "", "out/a": "" });
  expect(await entry("src/a")).toMatchObject(FILE);
  expect(await entry("out/a")).toEqual(IGNORED);
});

test("a snapshot that is large enough to be compressed on other cores comes back whole", async () => {
  const files = Array.from({ length: 200 }, (_, n) => [`f${n}`, `${n} `.repeat(n % 20 ? 15_000 : 100_000)]);
  const { store, folder, root } = await tracked(Object.fromEntries(files));
  const copy = tempFolder();
  await openStore(store.dir).fill(copy, root);
  expect(onDisk(copy)).toEqual(onDisk(folder));
});

test("the home folder is never scanned", async () => {
  const tracker = openStore().track(homedir());
  await tracker.capture();
  expect(tracker.status).toMatchObject({ mode: "edited", fallback: "home", total: 0 });
});

test("when a command leaves more than the byte limit, the largest files are left out and the rest is captured", async () => {
  const { folder, changes } = await tracked({ a: "a" }, { maxBytes: 100 });
  writeFiles(folder, { a: "changed", big: "x".repeat(99) });
  expect((await changes()).map(({ after }) => after.kind)).toEqual(["file", "uncaptured"]);
});

test("a data folder inside the project is left out", async () => {
  const folder = tempFolder({ a: "a" });
  const store = new ObjectStore(join(folder, "data/store"), { home: join(folder, "data") });
  const tracker = store.track(folder);
  expect((await tracker.capture()).root).toBe((await tracker.capture()).root);
  await store.close();
});

test("a file that changed just before it was read is not trusted to its stat", () => {
  expect(trustedCtime(5000.25, 5010)).toBe(UNTRUSTED);
  expect(trustedCtime(5000.25, 5100)).toBe(5000.25);
  expect(trustedCtime(5000, 6900)).toBe(UNTRUSTED);
  expect(trustedCtime(5000, 7100)).toBe(5000);
});

test.runIf(onLinux)("an audit finds a write that raised no event", async () => {
  const { tracker, changes, at } = await tracked({ "d/a": "one" }, WATCH);
  const outside = join(tempFolder(), "link");
  fs.linkSync(at("d/a"), outside);
  fs.writeFileSync(outside, "two");
  expect(await changes()).toEqual([]);
  tracker.audit();
  await expect.poll(() => changes()).toHaveLength(1);
});

test.runIf(onLinux)("a flood of events loses no change", async () => {
  const { changes, at } = await tracked({ a: "", b: "", c: "" }, WATCH);
  for (let n = 0; n < 20_000; n++) fs.utimesSync(at(n % 2 ? "a" : "b"), n, n);
  fs.writeFileSync(at("c"), "c");
  expect((await changes()).map(({ path }) => path)).toEqual(["c"]);
});

test("an ignore file of gigabytes is refused by name, and captures work again once it is mended", async () => {
  const { tracker, at } = await tracked({ ".gitignore": "", a: "one" });
  fs.truncateSync(at(".gitignore"), 3 * 2 ** 30);
  await expect(tracker.capture()).rejects.toThrow(".gitignore is over 1 MB");
  fs.writeFileSync(at(".gitignore"), "out/\n");
  expect(await tracker.capture()).toHaveProperty("root");
});
