import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { withoutTornTail } from "./log-format.ts";

/** Neighbouring nodes are mostly wanted together. */
const WINDOW_BYTES = 64 * 1024;
const RUN_BYTES = 2 ** 20;

/** The bytes from `start` up to `end`, or to the end of the file. */
export function readRange(fd: number, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, end - start));
  return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
}

/** A log from `start` to `end`, as runs of whole lines, so that no more of it is in memory than its longest line needs. */
export function* wholeLines(fd: number, start: number, end: number): Generator<Buffer> {
  for (let from = start, wanted = RUN_BYTES; from < end;) {
    const bytes = readRange(fd, from, Math.min(end, from + wanted));
    if (bytes.length < wanted || from + wanted === end) return yield withoutTornTail(bytes);
    const whole = bytes.lastIndexOf("\n") + 1;
    if (whole > 0) yield bytes.subarray(0, whole);
    from += whole;
    wanted = whole > 0 ? RUN_BYTES : 2 * wanted;
  }
}

export function logReplaced(file: string): UserError {
  return new UserError(
    t(`${file} was removed or rewritten while its session was open.`, `${file} 在会话打开期间被删除或改写。`),
    t("Leave the session and resume it.", "请退出该会话后重新恢复。"),
  );
}

/** Reads parts of one log. It keeps no file open, since most sessions that are read are never closed. */
export class LogSlices {
  readonly #file: string;
  readonly #inode: number;
  #window: Buffer = Buffer.alloc(0);
  #windowStart = 0;

  constructor(file: string, inode: number) {
    this.#file = file;
    this.#inode = inode;
  }

  read(start: number, end: number): string {
    if (start < this.#windowStart || end > this.#windowStart + this.#window.length) this.#move(start, end);
    return this.#window.toString("utf8", start - this.#windowStart, end - this.#windowStart);
  }

  #move(start: number, end: number): void {
    const fd = unlessMissing(() => openSync(this.#file, "r"));
    if (fd === undefined) throw logReplaced(this.#file);
    try {
      const { ino, size } = fstatSync(fd);
      if (ino !== this.#inode || size < end) throw logReplaced(this.#file);
      const from = start - (start % WINDOW_BYTES);
      this.#window = readRange(fd, from, Math.min(size, Math.max(end, from + WINDOW_BYTES)));
      this.#windowStart = from;
    } finally {
      closeSync(fd);
    }
  }
}
