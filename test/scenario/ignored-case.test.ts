import { execFileSync } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, type TestContext, test } from "vitest";
import { writeTargets } from "../../src/core/snapshot/worker/write-targets.ts";
import { call, type Reply } from "../support/api-server.ts";
import { caseBlindFolder } from "../support/disks.ts";
import { projectAt } from "../support/executable.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";
import { testApi } from "../support/test-api.ts";

/** For so long the kernel remembers what it was told of each spelling, which macOS and Windows do not. */
const CACHE_MS = 1100;
const START = { "readme.md": "old", "源码é/a.ts": "old", "源码é/b.ts": "old" };

const bash = (command: string) => call("Bash", { command });
const rewrite = (file_path: string) => [call("Read", { file_path }), call("Write", { file_path, content: "new" })];
/** On Linux, `mv` would put a folder into itself. */
const RENAME_FOLDER = "mv 源码é t && mv t 源码É";

async function caseBlindProject(context: TestContext) {
  const folder = caseBlindFolder(context);
  writeFiles(folder, START);
  const project = projectAt({ api: await testApi(), folder, userHome: tempFolder(), atEnd: onTestFinished });
  /** Each file's text, by the name that its folder lists. */
  const files = async () => {
    await delay(CACHE_MS);
    const names = execFileSync("find", ["-type", "f", "-printf", "%P\\0"], { cwd: folder, encoding: "utf8" });
    return Object.fromEntries(names.split("\0").flatMap((name) => (name ? [[name, project.read(name)]] : [])));
  };
  const turn = async (steps: Reply[], ...args: string[]) => {
    project.api.reply(...steps, "Done.");
    return (await project.json(["-p", "go", "--output-format", "json", ...args])).session_id;
  };
  return { ...project, files, turn };
}

test.for([
  ["a file's case is changed", [bash("mv readme.md README.md")]],
  ["it is then written to", [bash("mv readme.md README.md"), ...rewrite("README.md")]],
  ["a folder's case is changed", [bash(`${RENAME_FOLDER} && echo new > 源码É/a.ts`)]],
] as const)("undo and redo keep every file, and its name, when %s", async ([, steps], context) => {
  const { turn, run, files } = await caseBlindProject(context);
  await turn([...steps]);
  const after = await files();
  expect(after).not.toEqual(START);
  expect(await run(["undo"])).toMatchObject({ status: 0 });
  expect(await files()).toEqual(START);
  expect(await run(["redo"])).toMatchObject({ status: 0 });
  expect(await files()).toEqual(after);
});

test("what a file tool writes to in another case is recorded under its listed name", async (context) => {
  const { folder } = await caseBlindProject(context);
  const targets = ["README.MD", "源码É/A.ts", "源码É/New.ts"].flatMap((path) => writeTargets(folder, path));
  expect(targets).toEqual(["readme.md", "源码é/a.ts", "源码é/New.ts"]);
});

test("in an ignored folder, a file that is followed keeps being so under its new case", async (context) => {
  const { turn, run, read, json } = await caseBlindProject(context);
  await turn([call("Write", { file_path: "node_modules/x.js", content: "first" })]);
  await turn([bash("mv node_modules/x.js node_modules/X.js")], "-c");
  await turn([bash("echo second > node_modules/X.js")], "-c");
  expect((await json(["checkpoints", "--json"])).at(-1).files).toEqual(["node_modules/X.js"]);
  expect(await run(["undo"])).toMatchObject({ status: 0 });
  expect(read("node_modules/X.js")).toBe("first");
});

test("a hand edit under the new name is neither deleted nor written over", async (context) => {
  const { turn, run, files, folder } = await caseBlindProject(context);
  await turn([bash("mv readme.md README.md")]);
  writeFiles(folder, { "README.md": "by hand" });
  const before = await files();
  expect(await run(["undo"])).toMatchObject({ status: 3, stdout: expect.stringContaining("README.md") });
  expect(await files()).toEqual(before);
});

test("a folder gets its name back although something in it has to stay", async (context) => {
  const { turn, run, files, folder } = await caseBlindProject(context);
  await turn([bash(RENAME_FOLDER)]);
  writeFiles(folder, { "源码É/mine.ts": "by hand" });
  expect(await run(["undo"])).toMatchObject({ status: 0 });
  expect(await files()).toEqual({ ...START, "源码é/mine.ts": "by hand" });
});

test("a merge brings a change of case, and spares a file that has a new one's name in another", async (context) => {
  const { turn, run, files, folder } = await caseBlindProject(context);
  const main = await turn([]);
  const branch = await turn([bash("mv readme.md README.md; echo theirs > Notes")], "-r", main, "--fork-session", "-w");
  writeFiles(folder, { notes: "by hand" });
  const merged = await run(["merge", branch, "--session", main]);
  expect(merged).toMatchObject({ status: 3, stdout: expect.stringContaining("Conflict, left as it is: Notes") });
  const { "readme.md": text, ...others } = START;
  expect(await files()).toEqual({ ...others, "README.md": text, notes: "by hand" });
});
