import { expect, test } from "vitest";
import { findRepository, headCommit } from "../../../src/core/snapshot/git-files.ts";
import { GitIndex } from "../../../src/core/snapshot/git-index.ts";
import { tempFolder } from "../../support/folders.ts";
import { commitAll, git } from "./support.ts";

test.each(["2", "4"])("an index of version %s names what is tracked in each folder, large or small", (version) => {
  const sizes = { a: 127, "a-b": 1, "a/内": 300, b: 128, 𠀀: 2, ｚ: 129 };
  const namesOf = (count: number) => Array.from({ length: count }, (_, n) => `文件${n}`);
  const paths = Object.entries(sizes).flatMap(([folder, count]) => namesOf(count).map((name) => `${folder}/${name}`));
  const folder = tempFolder(Object.fromEntries(paths.map((path) => [path, ""])));
  commitAll(folder);
  git(folder, "update-index", "--index-version", version);
  const index = new GitIndex(findRepository(folder) ?? expect.unreachable());
  for (const [inner, count] of Object.entries(sizes)) {
    expect(index.namesIn(inner)).toEqual(new Set([...namesOf(count), ...(inner === "a" ? ["内"] : [])]));
  }
  expect(index.namesIn("")).toEqual(new Set(["a", "a-b", "b", "𠀀", "ｚ"]));
  expect(index.namesIn("c").size).toBe(0);
});

test("a branch is found among packed refs whose names start alike", () => {
  const folder = tempFolder({ a: "a" });
  commitAll(folder);
  git(folder, "checkout", "-qb", "分支");
  const commit = headCommit(folder);
  git(folder, "tag", "分支-old");
  git(folder, "pack-refs", "--all");
  expect(commit).toMatch(/^[0-9a-f]{40}$/);
  expect(headCommit(folder)).toBe(commit);
});
