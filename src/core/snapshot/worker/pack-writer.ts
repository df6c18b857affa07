import { randomBytes } from "node:crypto";
import { closeSync, ftruncateSync, openSync } from "node:fs";
import { join } from "node:path";
import { brotliCompress, brotliCompressSync } from "node:zlib";
import { writeFully } from "../../write-fully.ts";
import { MB } from "../entries.ts";
import type { Hash } from "../types.ts";
import { compression, encodeFrame, type Frame, type Member } from "./frames.ts";

export const FRAME_BYTES: number = 128 * 1024;
const PACK_BYTES = 64 * MB;
/** Other threads cost memory, so a small project never uses them. */
const BULK_BYTES = 8 * MB;
const BACKLOG_BYTES = MB / 2;
const MAX_WAITING = 16;

/** The objects of one frame. */
interface Batch {
  members: Member[];
  data: Uint8Array;
  packed?: Buffer;
  compressed?: Promise<void>;
}

/** Appends objects to a pack that no other process writes to. */
export class PackWriter {
  readonly #dir: string;
  readonly #onFrame: (pack: string, frame: Frame) => void;
  readonly #staging = Buffer.allocUnsafeSlow(FRAME_BYTES);
  readonly #staged = new Set<Hash>();
  readonly #waiting: Batch[] = [];
  #members: Member[] = [];
  #stored = 0;
  #stagedBytes = 0;
  #pack: { name: string; fd: number; size: number } | undefined;

  constructor(dir: string, onFrame: (pack: string, frame: Frame) => void) {
    this.#dir = dir;
    this.#onFrame = onFrame;
  }

  /** Whether the object has been added but is not yet in a pack. */
  isStaged(hash: Hash): boolean {
    return this.#staged.has(hash);
  }

  add(hash: Hash, bytes: Uint8Array): void {
    if (this.#stagedBytes + bytes.length > FRAME_BYTES) this.#closeBatch();
    const member = { hash, size: bytes.length };
    if (bytes.length <= FRAME_BYTES) {
      this.#staging.set(bytes, this.#stagedBytes);
      this.#stagedBytes += bytes.length;
      this.#members.push(member);
    } else if (this.#bulk) {
      this.#compressElsewhere({ members: [member], data: bytes });
    } else {
      this.#waiting.push({ members: [member], data: bytes });
    }
    this.#stored += bytes.length;
    this.#staged.add(hash);
    this.#drain(this.#bulk ? MAX_WAITING : 0);
  }

  /** Bulk jobs await this between objects, so that they do not run ahead of the compression. */
  get backlog(): Promise<void> | undefined {
    const bytes = this.#waiting.reduce((sum, batch) => sum + batch.data.length, 0);
    return bytes > BACKLOG_BYTES ? this.#waiting[0]?.compressed?.then(() => this.#drain(MAX_WAITING)) : undefined;
  }

  /** If a write fails the objects stay staged, and the next flush tries again. */
  flush(): void {
    this.#closeBatch({ inBackground: false });
    this.#drain(0);
  }

  /** The next object starts a new pack. */
  roll(): void {
    if (this.#pack) closeSync(this.#pack.fd);
    this.#pack = undefined;
  }

  #closeBatch(options = { inBackground: this.#bulk }): void {
    if (this.#members.length === 0) return;
    const data = this.#staging.subarray(0, this.#stagedBytes);
    // The staging buffer is about to be used again.
    if (options.inBackground) this.#compressElsewhere({ members: this.#members, data: Buffer.from(data) });
    else this.#waiting.push({ members: this.#members, data, packed: brotliCompressSync(data, compression(data)) });
    this.#members = [];
    this.#stagedBytes = 0;
  }

  get #bulk(): boolean {
    return this.#stored > BULK_BYTES;
  }

  /** A batch that fails or is late on another core is compressed again here. */
  #compressElsewhere(batch: Batch): void {
    this.#waiting.push(batch);
    batch.compressed = new Promise((resolve) => {
      brotliCompress(batch.data, compression(batch.data), (error, packed) => {
        batch.packed = error ? undefined : packed;
        batch.compressed = undefined;
        resolve();
      });
    });
  }

  #drain(mayWait: number): void {
    for (
      let [batch] = this.#waiting;
      batch && (batch.packed || this.#waiting.length > mayWait);
      [batch] = this.#waiting
    ) {
      this.#write(batch);
      this.#waiting.shift();
      for (const { hash } of batch.members) this.#staged.delete(hash);
    }
  }

  #write({ members, data, packed = brotliCompressSync(data, compression(data)) }: Batch): void {
    if (this.#pack && this.#pack.size >= PACK_BYTES) this.roll();
    if (!this.#pack) {
      const name = `${Date.now().toString(36)}-${randomBytes(6).toString("hex")}.pack`;
      this.#pack = { name, fd: openSync(join(this.#dir, name), "wx", 0o600), size: 0 };
    }
    const { name, fd, size } = this.#pack;
    const frame = encodeFrame(members, packed);
    try {
      writeFully(fd, frame, size);
    } catch (error) {
      ftruncateSync(fd, size);
      throw error;
    }
    this.#pack.size += frame.length;
    this.#onFrame(name, { offset: size, length: frame.length, members });
  }
}
