import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { tempFolder, writeFiles } from "../../support/folders.ts";
import { manyFiles, onDisk, openStore, otherProcess, tracked } from "./support.ts";

const KILLS = Number(process.env.KILL_ROUNDS ?? 2);
const LIMIT = { timeout: 60_000 + KILLS * 10_000 };

/** Looks as often as it can, since the moment to kill passes quickly. */
async function killWhen(other: Awaited<ReturnType<typeof otherProcess>>, condition: () => boolean) {
  let ended = false;
  other.ended.then(() => {
    ended = true;
  });
  while (!ended && !condition()) await setImmediate();
  await other.kill();
}

test(
  "a restore that is killed part-way is finished at the next launch, keeping later edits",
  LIMIT,
  async ({ annotate }) => {
    const { folder, store, tracker, root, at } = await tracked({ ...manyFiles(300), "old/a/b": "b", swap: "file" });
    const states = [{ root, disk: onDisk(folder) }];
    for (const name of ["old", "swap"]) fs.rmSync(at(name), { recursive: true });
    writeFiles(folder, { ...manyFiles(300, "second"), "new/c": "c", "swap/d": "d" });
    states.push({ root: (await tracker.capture()).root, disk: onDisk(folder) });
    await store.close();

    let midway = 0;
    for (let round = 0; round < KILLS; round++) {
      const [to, from] = states;
      const watched = at(Object.keys(manyFiles(300)).sort()[(round * 37) % 250]);
      const text = fs.readFileSync(watched, "utf8");
      const other = await otherProcess("restore", store.dir, folder, from.root, to.root);
      const journalled = () => fs.readdirSync(join(store.dir, "journals")).length > 0;
      await killWhen(other, round % 5 === 1 ? journalled : () => fs.readFileSync(watched, "utf8") !== text);

      const left = onDisk(folder);
      if (Object.keys(to.disk).some((path) => left[path] !== to.disk[path])) midway++;
      for (const path of Object.keys(manyFiles(300))) expect([from.disk[path], to.disk[path]]).toContain(left[path]);
      fs.writeFileSync(at("d9/f9.txt"), "by hand");

      const next = openStore(store.dir);
      const [applied] = await next.track(folder).recover();
      await next.track(folder).forget(applied.id);
      await next.close();
      expect(fs.readFileSync(at("d9/f9.txt"), "utf8")).toBe("by hand");
      fs.writeFileSync(at("d9/f9.txt"), to.root === root ? "first 9\n" : "second 9\n");
      expect(onDisk(folder)).toEqual(to.disk);
      states.reverse();
    }
    await annotate(`${midway} of ${KILLS} kills left the folder half restored`);
  },
);

test("a sweep that is killed part-way loses nothing that is needed", LIMIT, async ({ annotate }) => {
  const files = Object.fromEntries(Array.from({ length: 24 }, (_, n) => [`f${n}`, randomBytes(100_000)]));
  const { folder, store, root } = await tracked(files);
  await store.close();
  const packs = () => fs.readdirSync(join(store.dir, "packs"));
  const size = (pack: string) => fs.statSync(join(store.dir, "packs", pack), { throwIfNoEntry: false })?.size ?? 0;

  let midway = 0;
  for (let round = 0; round < KILLS; round++) {
    const littering = openStore(store.dir);
    await littering.put(randomBytes(1000));
    await littering.close();
    const old = packs();
    const other = await otherProcess("sweep", store.dir, root);
    await killWhen(other, () =>
      packs().some((pack) => !old.includes(pack) && size(pack) > (round * 170_000) % 2_400_000),
    );
    if (packs().length > 1) midway++;

    const next = openStore(store.dir);
    const copy = tempFolder();
    await next.fill(copy, root);
    expect(onDisk(copy)).toEqual(onDisk(folder));
    fs.rmSync(copy, { recursive: true });
    expect((await next.sweep(async () => ({ roots: [root], blobs: [] }), { dryRun: false })).deferred).toBe(false);
    expect(packs().reduce((sum, pack) => sum + size(pack), 0)).toBeLessThan(2_500_000);
    await next.close();
  }
  await annotate(`${midway} of ${KILLS} kills interrupted the copying of a pack`);
});
