import * as fs from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hasCode } from "../../../src/core/errors.ts";
import { tempFolder } from "../../support/folders.ts";
import { onDisk, openStore, tracked } from "./support.ts";

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 150);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const path = fc.array(fc.constantFrom("a", "b", "中"), { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
const kind = fc.constantFrom(
  "write",
  "write",
  "mkdir",
  "remove",
  "renew",
  "move",
  "chmod",
  "link",
  "hard",
  "away",
  "back",
  "ignore",
);
const operation = fc.record({ kind, from: path, to: path, n: fc.nat(9) });

function perform(
  folder: string,
  spare: string,
  { kind, from, to, n }: { kind: string; from: string; to: string; n: number },
) {
  const [a, b] = [join(folder, from), join(folder, to)];
  const actions: Record<string, () => unknown> = {
    write: () => [fs.mkdirSync(dirname(a), { recursive: true }), fs.writeFileSync(a, `${n}`), fs.utimesSync(a, 1, 1)],
    mkdir: () => fs.mkdirSync(a, { recursive: true }),
    remove: () => fs.rmSync(a, { recursive: true }),
    renew: () => [fs.rmSync(a, { recursive: true }), fs.mkdirSync(join(a, to), { recursive: true })],
    move: () => fs.renameSync(a, b),
    chmod: () => fs.chmodSync(a, n % 2 ? 0o700 : 0o755),
    link: () => fs.symlinkSync(`nowhere/${n}`, a),
    hard: () => fs.linkSync(a, b),
    away: () => [fs.rmSync(spare, { recursive: true, force: true }), fs.renameSync(a, spare)],
    back: () => fs.renameSync(spare, a),
    ignore: () => fs.writeFileSync(join(dirname(a), ".gitignore"), n < 2 ? "中/\n" : ""),
  };
  try {
    actions[kind]();
  } catch (error) {
    if (!hasCode(error, "ENOENT", "ENOTDIR", "EEXIST", "EISDIR", "ENOTEMPTY", "EINVAL", "EPERM")) throw error;
  }
}

test.runIf(process.platform === "linux")(
  "after random changes the watcher's snapshot equals a fresh scan, and the disk",
  { timeout: 60_000 + ROUNDS * 200 },
  async () => {
    const { folder, store, tracker } = await tracked({ seed: "" }, { watchFrom: 1 });
    const spare = join(tempFolder(), "spare");
    const fresh = openStore();
    const rounds = await fc.sample(fc.array(operation, { minLength: 1, maxLength: 6 }), {
      seed: SEED,
      numRuns: ROUNDS,
    });
    for (const [round, operations] of rounds.entries()) {
      for (const next of operations) perform(folder, spare, next);
      const { root } = await tracker.capture();
      const scanned = await fresh.track(folder).capture();
      await fresh.untrack(folder);
      expect(root, `round ${round}: ${JSON.stringify(operations)}`).toBe(scanned.root);
      if (round % 10 > 0 || tracker.status.uncapturedCount > 0) continue;
      const copy = tempFolder();
      await store.fill(copy, root);
      expect(onDisk(copy)).toEqual(onDisk(folder));
    }
    expect(tracker.status.mode).toBe("watch");
  },
);
