import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { MB } from "../entries.ts";
import type { Hash, Needed, SweepResult } from "../types.ts";
import { shares } from "./frames.ts";
import { Journal } from "./journal.ts";
import type { Lease } from "./lease.ts";
import type { Objects } from "./objects.ts";
import { due, pause } from "./slices.ts";
import { parseTree } from "./trees.ts";

/** Each launch starts a pack, so small ones are merged. A large one is rewritten once this much of it is unused. */
const SMALL_PACK = 4 * MB;
const WASTE_SHARE = 0.05;

/** The objects that snapshots lead to. */
class Marks {
  readonly all = new Set<Hash>();
  /** Apart from `all`, since a file may have the very bytes of a tree. */
  readonly #entered = new Set<Hash>();
  readonly #objects: Objects;

  constructor(objects: Objects) {
    this.#objects = objects;
  }

  /** Gives the objects that were not marked before. */
  async add({ roots, blobs }: Needed): Promise<Hash[]> {
    const added: Hash[] = [];
    const mark = (hash: Hash): void => {
      if (!this.all.has(hash)) added.push(hash);
      this.all.add(hash);
    };
    for (const hash of blobs) mark(hash);
    const waiting = [...roots];
    for (let hash = waiting.pop(); hash !== undefined; hash = waiting.pop()) {
      if (this.#entered.has(hash)) continue;
      this.#entered.add(hash);
      mark(hash);
      const bytes = this.#objects.read(hash);
      for (const { entry, tree } of bytes ? parseTree(bytes).items.values() : []) {
        if (tree) waiting.push(tree);
        if (entry.kind === "file") mark(entry.hash);
      }
      if (due()) await pause();
    }
    return added;
  }
}

/** Each indexed object in a pack, with its share of the pack's bytes. Spare copies are left out. */
function* contents(objects: Objects, pack: string): Generator<[Hash, number]> {
  for (const frame of objects.frames(pack)) {
    for (const [hash, bytes] of shares(frame)) {
      const place = objects.placeOf(hash);
      if (place?.pack === pack && place.offset === frame.offset) yield [hash, bytes];
    }
  }
}

export async function weigh(objects: Objects, groups: readonly Needed[]): Promise<number[]> {
  await objects.load();
  const weights = new Map<Hash, number>();
  for (const pack of objects.packs()) {
    for (const [hash, bytes] of contents(objects, pack)) {
      weights.set(hash, bytes);
      if (due()) await pause();
    }
  }
  const marks = new Marks(objects);
  const totals: number[] = [];
  for (const group of groups) {
    const added = await marks.add(group);
    totals.push(Math.round(added.reduce((sum, hash) => sum + (weights.get(hash) ?? 0), 0)));
  }
  return totals;
}

function journalled(storeDir: string): Needed {
  const journal = new Journal(storeDir);
  const changes = [
    ...journal.unfinished().flatMap((plan) => plan.changes),
    ...journal.finished().flatMap((applied) => applied.written),
  ];
  const entries = changes.flatMap(({ before, after }) => [before, after]);
  return { roots: [], blobs: entries.flatMap((entry) => (entry.kind === "file" ? [entry.hash] : [])) };
}

/** Copies what is needed out of each wasteful pack, and deletes that pack once the copy is on disk. */
export async function sweep(
  objects: Objects,
  lease: Lease,
  needed: Needed,
  options: { token: string | undefined; dryRun: boolean },
): Promise<SweepResult> {
  const { token, dryRun } = options;
  objects.writer.flush();
  objects.writer.roll();
  const packs = objects.packs().sort();
  await objects.load();
  const marks = new Marks(objects);
  await marks.add(needed);
  await marks.add(journalled(dirname(objects.dir)));
  const isLive = (hash: Hash): boolean => marks.all.has(hash) || objects.held.has(hash);
  const sizeOf = (pack: string): number => statSync(join(objects.dir, pack), { throwIfNoEntry: false })?.size ?? 0;
  const merging = packs.filter((pack) => sizeOf(pack) < SMALL_PACK).length > 1;

  /** An object with a copy in another pack is read too: if that copy is damaged, this one takes its place. */
  function* copyLive(pack: string, secured: Set<Hash>): Generator<void> {
    for (const { members } of objects.frames(pack)) {
      for (const { hash } of members) {
        if (secured.has(hash) || !isLive(hash)) continue;
        const bytes = objects.read(hash);
        if (bytes && objects.placeOf(hash)?.pack === pack) objects.writer.add(hash, bytes);
        secured.add(hash);
        yield;
      }
    }
    objects.writer.flush();
  }

  let freed = 0;
  for (const pack of packs) {
    const size = sizeOf(pack);
    let waste = size;
    for (const [hash, bytes] of contents(objects, pack)) {
      if (isLive(hash)) waste -= bytes;
      if (due()) await pause();
    }
    waste = Math.max(0, Math.round(waste));
    if (waste < size * WASTE_SHARE && !(merging && size < SMALL_PACK)) continue;
    if (!dryRun) {
      if (token === undefined || lease.alone() !== token) return { freed, deferred: true };
      const secured = new Set<Hash>();
      for (const _ of copyLive(pack, secured)) if (due()) await pause();
      const removed = await lease.ifStillAlone(token, () => {
        // This process may have come to need more of the pack while it was being copied.
        for (const _ of copyLive(pack, secured));
        objects.sync(secured);
        objects.removePack(pack);
      });
      if (!removed) return { freed, deferred: true };
    }
    freed += waste;
  }
  return { freed, deferred: token === undefined && freed > 0 };
}
