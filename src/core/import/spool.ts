import { randomUUID } from "node:crypto";
import { closeSync, mkdirSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readRange } from "../session/log-slices.ts";
import { writeFully } from "../write-fully.ts";

/** A value that waits on disk. */
export class Spooled<T> {
  readonly #fd: number;
  readonly #start: number;
  readonly bytes: number;

  constructor(fd: number, start: number, bytes: number) {
    this.#fd = fd;
    this.#start = start;
    this.bytes = bytes;
  }

  read(): T {
    return JSON.parse(readRange(this.#fd, this.#start, this.#start + this.bytes).toString());
  }
}

/** Keeps JSON values out of memory. Its file has no name, so nothing is left however the process ends. */
export class Spool implements Disposable {
  readonly #fd: number;
  #size = 0;

  /** `folder` is on a disk, which the system's temporary folder often is not. */
  constructor(folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const file = join(folder, `spool-${randomUUID()}`);
    this.#fd = openSync(file, "wx+", 0o600);
    rmSync(file);
  }

  keep<T extends object>(value: T): Spooled<T> {
    const bytes = Buffer.from(JSON.stringify(value));
    writeFully(this.#fd, bytes, this.#size);
    const kept = new Spooled<T>(this.#fd, this.#size, bytes.length);
    this.#size += bytes.length;
    return kept;
  }

  [Symbol.dispose](): void {
    closeSync(this.#fd);
  }
}
