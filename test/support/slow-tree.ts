import { truncateSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "./folders.ts";

/** Adds sparse files, which take no disk and seconds to read. 120 stay under the limit of a snapshot, and 140 do not. */
export function slowToSnapshot(folder: string, files = 120) {
  for (let index = 0; index < files; index++) {
    writeFiles(folder, { [`bulk/${index}`]: "" });
    truncateSync(join(folder, "bulk", String(index)), 16_000_000);
  }
}
