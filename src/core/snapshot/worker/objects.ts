import { hash as digest } from "node:crypto";
import { closeSync, openSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../errors.ts";
import { MB } from "../entries.ts";
import type { Hash } from "../types.ts";
import { syncPath, withFile } from "./disk.ts";
import { missingObject } from "./failures.ts";
import { type Frame, frameAt, nextFrame, unpackFrame, unpackFrameAside } from "./frames.ts";
import { PackWriter } from "./pack-writer.ts";
import { due, pause } from "./slices.ts";

const CACHED_FRAMES = 8;

export interface Place {
  pack: string;
  offset: number;
}

export function hashOf(bytes: Uint8Array): Hash {
  return digest("sha256", bytes);
}

/** The objects in all packs. Its index lives in memory only, and is built from the frames' own tables. */
export class Objects {
  readonly dir: string;
  readonly writer: PackWriter;
  /** What this process has handed out, and so may name in a log at any moment. A sweep keeps these. */
  readonly held = new Set<Hash>();
  readonly #places = new Map<Hash, Place>();
  readonly #indexedTo = new Map<string, number>();
  readonly #damaged = new Set<string>();
  readonly #unpacked = new Map<Place, Map<Hash, Buffer>>();
  #losses = 0;

  constructor(dir: string) {
    this.dir = dir;
    this.writer = new PackWriter(dir, (pack, frame) => this.#index(pack, frame));
  }

  /** Indexes the packs in slices. Nothing need wait for it: an object that is put too early is only stored twice. */
  async load(): Promise<void> {
    for (const _ of this.#indexNewFrames()) if (due()) await pause();
  }

  packs(): string[] {
    return readdirSync(this.dir).filter((name) => name.endsWith(".pack"));
  }

  *frames(pack: string, from = 0): Generator<Frame> {
    const file = join(this.dir, pack);
    const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    if (size <= from) return;
    const fd = openSync(file, "r");
    try {
      for (let frame = nextFrame(fd, from, size); frame; frame = nextFrame(fd, frame.offset + frame.length, size)) {
        yield frame;
      }
    } finally {
      closeSync(fd);
    }
  }

  placeOf(hash: Hash): Place | undefined {
    return this.#places.get(hash);
  }

  put(bytes: Uint8Array): Hash {
    const hash = hashOf(bytes);
    if (!this.#places.has(hash) && !this.writer.isStaged(hash)) this.writer.add(hash, bytes);
    this.held.add(hash);
    return hash;
  }

  /** Whether the object is indexed; if so, it is now held. */
  hold(hash: Hash): boolean {
    const known = this.#places.has(hash) || this.writer.isStaged(hash);
    if (known) this.held.add(hash);
    return known;
  }

  /** Like `hold`, but it also looks at what other processes have just written. */
  has(hash: Hash): boolean {
    if (this.hold(hash)) return true;
    this.#catchUp();
    return this.hold(hash);
  }

  get(hash: Hash, path?: string): Buffer {
    const bytes = this.has(hash) ? this.read(hash) : undefined;
    if (!bytes) throw missingObject(hash, path);
    return bytes;
  }

  /** An indexed object's verified bytes. A damaged copy is forgotten, so that the next `put` stores a sound one. */
  read(hash: Hash): Buffer | undefined {
    if (this.writer.isStaged(hash)) this.writer.flush();
    const place = this.#places.get(hash);
    if (!place) return undefined;
    const bytes = this.#unpack(place).get(hash);
    if (bytes && hashOf(bytes) === hash) return bytes;
    this.#damaged.add(`${place.pack} ${place.offset}`);
    this.#losses++;
    this.#indexAnew();
    return this.read(hash);
  }

  /** Any pack may be gone, the one that is being written too. */
  afterOthersSweep(): void {
    this.writer.roll();
    this.#indexAnew();
    const lost = this.held
      .values()
      .filter((hash) => !this.#places.has(hash) && !this.writer.isStaged(hash))
      .toArray();
    for (const hash of lost) this.held.delete(hash);
    if (lost.length > 0) this.#losses++;
  }

  /** How often objects have been found damaged or gone. */
  get losses(): number {
    return this.#losses;
  }

  /** Makes these objects survive a power cut, whichever process wrote them. */
  sync(hashes: Iterable<Hash>): void {
    this.writer.flush();
    for (const pack of new Set(Array.from(hashes, (hash) => this.#places.get(hash)?.pack))) {
      if (pack) syncPath(join(this.dir, pack));
    }
    syncPath(this.dir);
  }

  removePack(pack: string): void {
    for (const frame of this.frames(pack)) {
      for (const { hash } of frame.members) if (this.#places.get(hash)?.pack === pack) this.#places.delete(hash);
    }
    rmSync(join(this.dir, pack), { force: true });
    this.#indexedTo.delete(pack);
  }

  /** Unpacks a frame on another thread, so that the reads which follow find it ready. */
  async unpackAhead(place: Place): Promise<void> {
    const objects = this.#unpacked.get(place) ?? (await this.#inFrame(place, unpackFrameAside));
    if (objects) this.#keepUnpacked(place, objects);
  }

  #unpack(place: Place): Map<Hash, Buffer> {
    const objects = this.#unpacked.get(place) ?? this.#inFrame(place, unpackFrame) ?? new Map<Hash, Buffer>();
    this.#keepUnpacked(place, objects);
    return objects;
  }

  #inFrame<T>(place: Place, use: (fd: number, frame: Frame) => T): T | undefined {
    return unlessMissing(() =>
      withFile(join(this.dir, place.pack), "r", (fd) => {
        const frame = frameAt(fd, place.offset);
        return frame && use(fd, frame);
      }),
    );
  }

  #keepUnpacked(place: Place, objects: Map<Hash, Buffer>): void {
    this.#unpacked.delete(place);
    const [first] = objects.values();
    if (first && first.length < MB) this.#unpacked.set(place, objects);
    const [oldest] = this.#unpacked.keys();
    if (oldest && this.#unpacked.size > CACHED_FRAMES) this.#unpacked.delete(oldest);
  }

  #indexAnew(): void {
    this.#places.clear();
    this.#indexedTo.clear();
    this.#catchUp();
  }

  #catchUp(): void {
    for (const _ of this.#indexNewFrames());
  }

  *#indexNewFrames(): Generator<void> {
    for (const pack of this.packs()) {
      for (const frame of this.frames(pack, this.#indexedTo.get(pack))) yield this.#index(pack, frame);
    }
  }

  #index(pack: string, { offset, length, members }: Frame): void {
    this.#indexedTo.set(pack, Math.max(offset + length, this.#indexedTo.get(pack) ?? 0));
    if (this.#damaged.has(`${pack} ${offset}`)) return;
    const place = { pack, offset };
    for (const { hash } of members) this.#places.set(hash, place);
  }
}
