import { writeSync } from "node:fs";

/** One write may take only part of `bytes`, as when the disk is about to fill. The next one then throws. */
export function writeFully(fd: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length;) done += writeSync(fd, bytes, done, bytes.length - done, position + done);
}
