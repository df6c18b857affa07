import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";
import { treeOf } from "../unit/timeline/rig.ts";

const ROUNDS = Number(process.env.CROWD_ROUNDS ?? 1);

/** Two sessions whose commands have both written before either ends. The first ends first. */
async function overlapping(first: string, second: string, files = {}) {
  const project = await testProject({ files });
  const gates = tempFolder();
  const sessions = Object.entries({ first, second }).map(([name, command]) => {
    const wait = (gate: string) => `until [ -e ${gates}/${gate} ]; do sleep 0.02; done`;
    const script = `touch ${gates}/${name}-began; ${wait("go")}; ${command}; touch ${gates}/${name}-wrote; ${wait(name)}`;
    project.api.when(name, call("Bash", { command: script }));
    return { name, done: project.start(["-n", name, "-p", name]).done };
  });
  const both = (what: string) =>
    expect
      .poll(() => sessions.every(({ name }) => existsSync(join(gates, `${name}-${what}`))), { timeout: 40_000 })
      .toBe(true);
  await both("began");
  writeFiles(gates, { go: "" });
  await both("wrote");
  for (const { name, done } of sessions) {
    writeFiles(gates, { [name]: "" });
    expect((await done).status).toBe(0);
  }
  return project;
}

test("of two commands that ran together, each session takes back the files that its own names", async () => {
  const { run, folder } = await overlapping("echo 1 > one.txt", "mkdir new; echo 2 > new/two.txt");
  expect((await run(["undo", "--session", "first"])).status).toBe(0);
  expect(Object.keys(treeOf(folder))).toEqual(["new", "new/two.txt"]);
  expect((await run(["undo", "--session", "second"])).status).toBe(0);
  expect(treeOf(folder)).toEqual({});
});

test("a file that either command may have written is a conflict for both", async () => {
  const { run, read, folder } = await overlapping("true", "sh make.sh", { "make.sh": "echo made > out.txt" });
  for (const session of ["first", "second"]) {
    const { status, stdout } = await run(["rewind", "1", "--code", "--session", session]);
    expect([status, stdout, read("out.txt")]).toEqual([3, expect.stringContaining("out.txt"), "made\n"]);
  }
  await run(["rewind", "1", "--code", "--session", "second", "--conflicts", "overwrite"]);
  expect(Object.keys(treeOf(folder))).toEqual(["make.sh"]);
});

test("sessions that work, rewind and sweep all at once keep to their own files", {
  timeout: 60_000 + ROUNDS * 60_000,
}, async () => {
  const { api, run, folder } = await testProject({ files: { "keep.txt": "keep" } });
  const original = treeOf(folder);
  const ok = async (...args: string[]) => expect(await run(args), args.join(" ")).toMatchObject({ status: 0 });
  const work = async (name: string) => {
    const own = () => Object.keys(treeOf(join(folder, name))).sort();
    for (let round = 0; round < ROUNDS; round++) {
      const prompt = `${name} round ${round}.`;
      api.when(
        prompt,
        call("Write", { file_path: `${name}/written.txt`, content: prompt }),
        call("Bash", { command: `echo '${prompt}' > ${name}/echoed.txt; rm ${name}/seed` }),
      );
      await ok(round === 0 ? "-n" : "-r", name, "-p", prompt);
      expect(own()).toEqual(["echoed.txt", "written.txt"]);
      await ok("gc");
      await ok("undo", "--session", name);
      expect(own()).toEqual(["seed"]);
    }
  };
  const names = ["ant", "bee", "cat"];
  for (const name of names) writeFiles(folder, { [`${name}/seed`]: name });
  await Promise.all(names.map(work));
  for (const name of names) rmSync(join(folder, name), { recursive: true });
  expect(treeOf(folder)).toEqual(original);
});
