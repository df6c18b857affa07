import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { isLocal } from "../../../src/core/snapshot/worker/disk.ts";
import { mountedFolder } from "../../support/disks.ts";
import { writeFiles } from "../../support/folders.ts";
import { manyFiles, openStore } from "./support.ts";

const COMMANDS = [
  "echo more >> d1/f1.txt; chmod +x d2/f2.txt; rm d3/f3.txt; echo 新 > d4/文件.txt",
  "mv d5 moved; mkdir -p d5/new; rm -r d6; echo file > d6; rm d7/f7.txt; mkdir d7/f7.txt",
  "rm -r d8; ln -s d9 d8; ln -s nowhere d10/dangling",
  "echo d11/ > .gitignore; printf x > $'d12/\\xff'",
  "rm .gitignore d8; mkdir d8; printf y > $'d12/\\xff'",
];

test("a drive that is not known to be local gives, after each change, what a first look at it gives", async (context) => {
  const folder = mountedFolder(context, "mount", "-t", "ramfs", "ramfs");
  expect(isLocal(folder)).toBe(false);
  writeFiles(folder, manyFiles(100));
  const tracker = openStore().track(folder, { watchFrom: 1 });
  const roots = [(await tracker.capture()).root];
  for (const command of COMMANDS) {
    execFileSync("bash", ["-ec", command], { cwd: folder });
    roots.push((await tracker.capture()).root);
    expect(roots.at(-1), command).toBe((await openStore().track(folder, {}).capture()).root);
  }
  expect(new Set(roots).size).toBe(COMMANDS.length + 1);
  expect(tracker.status.mode).toBe("scan");
});
