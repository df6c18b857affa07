import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type Files, writeFiles } from "./write-files.ts";

export { type Files, writeFiles };

/** A real folder holding `files`, removed when the test ends. */
export function tempFolder(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "timeloom-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  writeFiles(folder, files);
  return folder;
}
