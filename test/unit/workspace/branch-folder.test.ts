import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import {
  type BranchFolderSpec,
  createBranchFolder,
  ensureBranchFolder,
  removeBranchFolder,
} from "../../../src/core/workspace/branch-folder.ts";
import { type Files, tempFolder, writeFiles } from "../../support/folders.ts";
import { commitAll, git, manyFiles, onDisk, openStore } from "../snapshot/support.ts";

async function specFor(source: string, more: Partial<BranchFolderSpec> = {}) {
  const dataDir = tempFolder();
  const store = openStore(join(dataDir, "store"));
  return { store, dataDir, source, name: "try", copy: [], snapshot: await store.track(source).capture(), ...more };
}

function repository(files: Files) {
  const folder = tempFolder(files);
  commitAll(folder);
  return folder;
}

async function branchOff(spec: BranchFolderSpec & { name: string }) {
  const branch = createBranchFolder(spec);
  await branch.prepared;
  return branch;
}

test("a branch has the uncommitted files and .env, and git works there without touching the user's", async () => {
  const source = repository({ ".gitignore": ".env\n", "a.txt": "a" });
  git(source, "config", "user.name", "Project Name");
  writeFiles(source, { "a.txt": "edited", "新.txt": "new", ".env": "KEY=1" });
  const before = onDisk(source);
  const { path, status } = await branchOff(await specFor(source));
  expect(status).toMatchObject({ phase: "ready", problems: [] });
  expect(fs.readFileSync(join(path, ".env"), "utf8")).toBe("KEY=1");
  expect(git(path, "status", "--short")).toBe(git(source, "--no-optional-locks", "status", "--short"));
  expect(git(path, "remote")).toBe("");
  expect(git(path, "config", "--local", "user.name")).toBe("Project Name");
  git(path, "commit", "-qam", "in the branch");
  expect(git(path, "log", "--format=%s", "main..")).toBe("in the branch");
  expect(onDisk(source)).toEqual(before);
});

test("a project that is a subfolder of its repository keeps its paths in git", async () => {
  const top = repository({ ".gitignore": "out/\n", "other/b": "b", "pkg/app/a": "a" });
  const { path, status } = await branchOff(await specFor(join(top, "pkg/app")));
  expect(status.problems).toEqual([]);
  writeFiles(path, { a: "edited", "out/made": "" });
  expect(git(path, "status", "--porcelain")).toBe(" M pkg/app/a");
});

test("dependencies are real copies whose links stay in the branch, and what is left out is named", async () => {
  const files = {
    ".gitignore": "out/\ndata/\n",
    "lib/i.js": "1",
    "node_modules/m/i.js": "m",
    "out/x": "",
    "data/x": "",
  };
  const source = tempFolder(files);
  fs.symlinkSync("../lib", join(source, "node_modules/lib"));
  const { path, status } = await branchOff(await specFor(source, { copy: ["data"] }));
  expect(fs.realpathSync(join(path, "node_modules/lib"))).toBe(join(path, "lib"));
  fs.writeFileSync(join(path, "node_modules/m/i.js"), "changed");
  expect(fs.readFileSync(join(source, "node_modules/m/i.js"), "utf8")).toBe("m");
  expect(fs.existsSync(join(path, "data/x"))).toBe(true);
  expect(status.leftOut).toEqual(["out"]);
  expect(fs.readdirSync(dirname(path))).toHaveLength(1);
});

test("a set-up command replaces the copying, and its failure leaves a usable folder", async () => {
  const setup = () => Promise.reject(new Error("no network"));
  const { path, status } = await branchOff(await specFor(tempFolder({ a: "a", "node_modules/m": "" }), { setup }));
  expect(fs.readdirSync(path)).toEqual(["a"]);
  expect(status).toMatchObject({ phase: "ready", problems: [expect.stringContaining("no network")] });
});

test.each(["../../up", "/etc/x", "-rf", "", "长".repeat(300)])(
  "odd name number %# stays inside the data folder",
  async (name) => {
    const spec = { ...(await specFor(tempFolder({ a: "" }))), name };
    expect(dirname((await branchOff(spec)).path)).toBe(join(spec.dataDir, "branches"));
  },
);

test("a capture asked for at once sees the whole branch", async () => {
  const spec = await specFor(tempFolder(manyFiles(300)));
  const branch = createBranchFolder(spec);
  expect((await spec.store.track(branch.path).capture()).root).toBe(spec.snapshot.root);
  await branch.prepared;
});

test("a removed folder is rebuilt with its commits, and a branch of it outlives it", async () => {
  const spec = await specFor(repository({ a: "a" }));
  const { store, dataDir } = spec;
  const { path } = await branchOff(spec);
  writeFiles(path, { a: "edited" });
  git(path, "commit", "-qam", "in the branch");
  const snapshot = await store.track(path).capture();
  const child = await branchOff({ ...spec, source: path, snapshot });
  await removeBranchFolder(store, dataDir, path);
  expect(fs.existsSync(path)).toBe(false);
  expect(git(child.path, "log", "--format=%s")).toBe("in the branch\nfirst");

  await ensureBranchFolder({ ...spec, path, snapshot })?.prepared;
  expect(git(path, "log", "-1", "--format=%s")).toBe("in the branch");
  expect(git(path, "status", "--short")).toBe("");
  expect(ensureBranchFolder({ ...spec, path, snapshot })).toBeUndefined();
  await expect(removeBranchFolder(store, dataDir, spec.source)).rejects.toThrow(/not a branch/);
});

test("a folder whose making was cut short is finished, keeping what was edited meanwhile", async () => {
  const spec = await specFor(tempFolder({ torn: "whole text", edited: "original", missing: "m" }));
  const { path } = await branchOff(spec);
  writeFiles(path, { torn: "who", edited: "mine" });
  fs.rmSync(join(path, "missing"));
  fs.writeFileSync(`${path}.unfinished`, "0-0 files");
  await ensureBranchFolder({ ...spec, path })?.prepared;
  const texts = ["torn", "edited", "missing"].map((name) => fs.readFileSync(join(path, name), "utf8"));
  expect(texts).toEqual(["whole text", "mine", "m"]);
});
