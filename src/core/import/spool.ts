import { randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readRange } from "../session/log-slices.ts";
import { writeFully } from "../write-fully.ts";

/** The start of a spool stays in memory, and that is all of most. */
const HELD_BYTES = 32 * 2 ** 20;

/** A value that waits in a spool. */
export class Spooled<T> {
  readonly #spool: Spool;
  readonly #start: number;
  readonly bytes: number;

  constructor(spool: Spool, start: number, bytes: number) {
    this.#spool = spool;
    this.#start = start;
    this.bytes = bytes;
  }

  read(): T {
    return JSON.parse(this.#spool.text(this.#start, this.#start + this.bytes));
  }
}

/** Keeps JSON values out of the heap. Its file has no name, so nothing is left however the process ends. */
export class Spool implements Disposable {
  readonly #folder: string;
  readonly #held: Buffer;
  #fd: number | undefined;
  #size = 0;

  /** `folder` is on a disk, which the system's temporary folder often is not. `bytes` is about what will be kept. */
  constructor(folder: string, bytes: number) {
    this.#folder = folder;
    this.#held = Buffer.allocUnsafe(Math.min(bytes, HELD_BYTES));
  }

  keep<T extends object>(value: T): Spooled<T> {
    const json = JSON.stringify(value);
    const kept = new Spooled<T>(this, this.#size, Buffer.byteLength(json));
    if (this.#size + kept.bytes <= this.#held.length) this.#held.write(json, this.#size);
    else writeFully(this.#file(), Buffer.from(json), this.#size);
    this.#size += kept.bytes;
    return kept;
  }

  text(start: number, end: number): string {
    return end <= this.#held.length
      ? this.#held.toString("utf8", start, end)
      : readRange(this.#file(), start, end).toString();
  }

  [Symbol.dispose](): void {
    if (this.#fd !== undefined) closeSync(this.#fd);
  }

  #file(): number {
    if (this.#fd === undefined) {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      const file = join(this.#folder, `spool-${randomUUID()}`);
      this.#fd = openSync(file, "wx+", 0o600);
      rmSync(file);
    }
    return this.#fd;
  }
}
