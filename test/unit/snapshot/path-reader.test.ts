import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hashOf } from "../../../src/core/snapshot/worker/objects.ts";
import { PathReader } from "../../../src/core/snapshot/worker/path-reader.ts";
import { tempFolder } from "../../support/folders.ts";

test.each(["甲", "甲/乙", "甲/乙/丙"])("a link that takes the place of %s midway through a job is seen", (swapped) => {
  const path = "甲/乙/丙/a.txt";
  const [folder, outside] = [tempFolder({ [path]: "inside" }), tempFolder({ [path]: "outside" })];
  const reader = new PathReader(folder);
  expect(reader.entryAt(path, hashOf)).toMatchObject({ kind: "file", size: 6 });
  renameSync(join(folder, swapped), join(folder, "moved"));
  symlinkSync(join(outside, swapped), join(folder, swapped));
  expect(reader.entryAt(path, hashOf)).toEqual({ kind: "absent" });
  expect(reader.isObstructed("甲/乙/丙/new/b.txt")).toBe(true);
});
