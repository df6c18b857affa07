import { randomBytes } from "node:crypto";
import { closeSync, ftruncateSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { MB } from "../entries.ts";
import type { Hash } from "../types.ts";
import { encodeFrame, type Frame, type Member } from "./frames.ts";

const FRAME_BYTES = 128 * 1024;
const PACK_BYTES = 64 * MB;

/** Appends objects to a pack that no other process writes to. */
export class PackWriter {
  readonly #dir: string;
  readonly #onFrame: (pack: string, frame: Frame) => void;
  readonly #staging = Buffer.allocUnsafeSlow(FRAME_BYTES);
  #staged = new Map<Hash, Member>();
  #stagedBytes = 0;
  #pack: { name: string; fd: number; size: number } | undefined;

  constructor(dir: string, onFrame: (pack: string, frame: Frame) => void) {
    this.#dir = dir;
    this.#onFrame = onFrame;
  }

  isStaged(hash: Hash): boolean {
    return this.#staged.has(hash);
  }

  add(hash: Hash, bytes: Uint8Array): void {
    if (bytes.length > FRAME_BYTES) {
      this.#write([{ hash, size: bytes.length }], bytes);
      return;
    }
    if (this.#stagedBytes + bytes.length > FRAME_BYTES) this.flush();
    this.#staging.set(bytes, this.#stagedBytes);
    this.#stagedBytes += bytes.length;
    this.#staged.set(hash, { hash, size: bytes.length });
  }

  /** If the write fails the objects stay staged, and the next flush tries again. */
  flush(): void {
    if (this.#staged.size === 0) return;
    this.#write([...this.#staged.values()], this.#staging.subarray(0, this.#stagedBytes));
    this.#staged = new Map();
    this.#stagedBytes = 0;
  }

  /** The next object starts a new pack. */
  roll(): void {
    if (this.#pack) closeSync(this.#pack.fd);
    this.#pack = undefined;
  }

  #write(members: Member[], data: Uint8Array): void {
    if (this.#pack && this.#pack.size >= PACK_BYTES) this.roll();
    if (!this.#pack) {
      const name = `${Date.now().toString(36)}-${randomBytes(6).toString("hex")}.pack`;
      this.#pack = { name, fd: openSync(join(this.#dir, name), "wx", 0o600), size: 0 };
    }
    const { name, fd, size } = this.#pack;
    const frame = encodeFrame(members, data);
    try {
      for (let done = 0; done < frame.length; ) done += writeSync(fd, frame, done, frame.length - done, size + done);
    } catch (error) {
      ftruncateSync(fd, size);
      throw error;
    }
    this.#pack.size += frame.length;
    this.#onFrame(name, { offset: size, length: frame.length, members });
  }
}
