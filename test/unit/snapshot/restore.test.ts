import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Entry } from "../../../src/core/snapshot/types.ts";
import { caseBlindFolder, mountedFolder } from "../../support/disks.ts";
import { tempFolder, writeFiles } from "../../support/folders.ts";
import { onDisk, openStore, reversed, tracked } from "./support.ts";

test("deletions, renames, modes, links, empty folders, binaries and odd names all come back", async () => {
  const files = {
    "dir/a": "a",
    "run.sh": "x",
    bin: Buffer.of(0, 255),
    "行\n-.txt": "\ufeffa\r\n",
    swap: "f",
    "ro/a": "1",
  };
  const { folder, tracker, changes, at } = await tracked(files, {}, (folder) => {
    fs.mkdirSync(join(folder, "empty"), 0o700);
    fs.chmodSync(join(folder, "run.sh"), 0o750);
    fs.symlinkSync("nowhere", join(folder, "link"));
    if (process.platform !== "linux") return;
    const gbk = Buffer.concat([Buffer.from(`${folder}/dir/`), Buffer.of(0xd6, 0xd0)]);
    fs.mkdirSync(gbk);
    fs.writeFileSync(Buffer.concat([gbk, Buffer.from("/中文")]), "gbk");
  });
  const before = onDisk(folder);
  fs.renameSync(at("dir"), at("moved"));
  for (const name of ["empty", "link", "bin", "行\n-.txt", "swap"]) fs.rmSync(at(name), { recursive: true });
  writeFiles(folder, { "swap/inner": "i", link: "now a file", "ro/a": "2" });
  fs.chmodSync(at("run.sh"), 0o644);
  fs.chmodSync(at("ro"), 0o555);
  const after = onDisk(folder);
  const made = await changes();

  expect((await tracker.apply(reversed(made), "")).skipped).toEqual([]);
  expect(onDisk(folder)).toEqual(before);
  expect((await tracker.apply(made, "")).skipped).toEqual([]);
  expect(onDisk(folder)).toEqual(after);
  await tracker.apply(reversed(made), "");
});

test("a drive that shows one mode and owner for all, and refuses to change them, is restored", async (context) => {
  const fixed = ["--perms=777", "--force-user=1000", "--chmod-deny", "--chown-deny", "--chgrp-deny"];
  const folder = mountedFolder(context, "bindfs", ...fixed, tempFolder({ "a.txt": "old", "目录/b.txt": "old" }));
  const store = openStore();
  const tracker = store.track(folder);
  const [before, { root }] = [onDisk(folder), await tracker.capture()];
  writeFiles(folder, { "a.txt": "new" });
  fs.rmSync(join(folder, "目录"), { recursive: true });
  const back = await store.diff((await tracker.capture()).root, root);
  expect((await tracker.apply(back, "")).skipped).toEqual([]);
  expect(onDisk(folder)).toEqual(before);
});

test.for(["--chmod-deny", "--chmod-ignore"])(
  "what is written to such a drive from another is reported with the modes that it got, and can be taken back: %s",
  async (chmod, context) => {
    const { folder: other, store, changes } = await tracked({});
    writeFiles(other, { "目录/new.txt": "new" });
    const folder = mountedFolder(context, "bindfs", "--perms=777", chmod, tempFolder());
    const [tracker, incoming] = [store.track(folder), await changes()];
    const { written } = await tracker.apply(incoming, "");
    expect(written.map(({ after }) => after)).toMatchObject([{ mode: 0o777 }, { mode: 0o777, size: 3 }]);
    expect((await tracker.apply(incoming, "as after a crash")).written).toEqual(written);
    expect((await tracker.apply(reversed(written), "")).skipped).toEqual([]);
    expect(onDisk(folder)).toEqual({});
  },
);

test("a drive that has modes, and refuses to set one, fails that file", async (context) => {
  const { folder: other, store, changes } = await tracked({});
  fs.writeFileSync(join(other, "run.sh"), "", { mode: 0o700 });
  const tracker = store.track(mountedFolder(context, "bindfs", "--chmod-deny", tempFolder()));
  expect((await tracker.apply(await changes(), "")).skipped).toMatchObject([{ path: "run.sh", reason: "failed" }]);
});

test.for([
  ["a.h", "A.h"],
  ["net/1.h", "NET/2.h"],
])("a folder on a drive that ignores case is not filled with only one of %s and %s", async ([one, other], context) => {
  const { store, root } = await tracked({ [one]: "one", [other]: "other" });
  await expect(store.fill(caseBlindFolder(context), root)).rejects.toThrow(/cannot hold both/);
});

test("a link that took a folder's place is never written through", async () => {
  const outside = tempFolder();
  const { folder, tracker, changes, at } = await tracked({ "dir/a": "a" });
  const before = onDisk(folder);
  fs.rmSync(at("dir"), { recursive: true });
  fs.symlinkSync(outside, at("dir"));
  const back = reversed(await changes());
  expect((await tracker.apply(back.slice(1), "")).skipped).toMatchObject([{ path: "dir/a" }]);
  await tracker.apply(back, "");
  expect(onDisk(folder)).toEqual(before);
  expect(onDisk(outside)).toEqual({});
});

test("what changed after the plan was made stays, and is named", async () => {
  const { folder, tracker, changes, at } = await tracked({ a: "1", b: "1" });
  writeFiles(folder, { a: "2", b: "2", "new/made": "" });
  const back = reversed(await changes());
  writeFiles(folder, { a: "by hand", "new/mine": "" });
  const { skipped, written } = await tracker.apply(back, "");
  expect(skipped.map(({ path, reason }) => `${path} ${reason}`).sort()).toEqual(["a changed", "new not-empty"]);
  expect(written.map(({ path }) => path)).toEqual(["b", "new/made"]);
  expect(fs.readFileSync(at("a"), "utf8")).toBe("by hand");
});

const lost: Entry = { kind: "file", hash: "0".repeat(64), mode: 0o644, size: 1 };

test.each([
  ["a missing object", () => ({ after: lost }), /missing or damaged/],
  ["bytes that are not in the store", () => ({ before: lost }), /missing or damaged/],
  ["too little disk", (after: Entry) => ({ after: { ...after, size: 2 ** 52 } }), /disk has .* free/],
  ["a path that was not captured", () => ({ before: { kind: "uncaptured", reason: "large" } }), /not captured/],
  ["a path that climbs out", () => ({ path: "../z" }), /not captured/],
])("%s stops a restore before its first write", async (_, spoil, message) => {
  const { folder, tracker, changes } = await tracked({ a: "1", z: "1" });
  writeFiles(folder, { a: "2", z: "2" });
  const [a, z] = reversed(await changes());
  const before = onDisk(folder);
  await expect(tracker.apply([a, Object.assign(z, spoil(z.after))], "")).rejects.toThrow(message);
  expect(onDisk(folder)).toEqual(before);
  expect(await tracker.recover()).toEqual([]);
});

test("an outcome that was never logged is offered again, but not applied again, until it is forgotten", async () => {
  const { folder, store, tracker, changes, at } = await tracked({ a: "1" });
  writeFiles(folder, { a: "2" });
  const applied = await tracker.apply(reversed(await changes()), "my note");
  await store.close();
  writeFiles(folder, { a: "2" });
  const later = openStore(store.dir).track(folder);
  expect(await later.recover()).toEqual([applied]);
  expect(fs.readFileSync(at("a"), "utf8")).toBe("2");
  await later.forget(applied.id);
  expect(await later.recover()).toEqual([]);
});

test("moves in one folder take turns, and tools wait for them", async () => {
  const { folder, store, tracker } = await tracked({});
  const other = openStore(store.dir).track(folder);
  const order: string[] = [];
  let waiting: Promise<unknown> = Promise.resolve();
  await tracker.exclusive(async () => {
    waiting = Promise.all([
      other.exclusive(async () => order.push("later")),
      other.unlocked().then(() => order.push("later")),
    ]);
    await other.capture();
    order.push("first");
  });
  await waiting;
  expect(order).toEqual(["first", "later", "later"]);
});
