import { chmodSync, cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { packageRoot } from "../../src/core/install.ts";
import { call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { SAMPLE_FOLDER } from "../support/sample.ts";

// Each data-<version> folder was written by that release, with scripts/record-data-folder.ts. None may be edited.
const FIXTURES = join(packageRoot, "test/fixtures");
const RELEASES = readdirSync(FIXTURES).filter((name) => name.startsWith("data-"));

function filesIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => statSync(join(folder, path)).isFile()).sort();
}

function contentsOf(folder: string, encoding: BufferEncoding = "utf8") {
  return Object.fromEntries(filesIn(folder).map((path) => [path, readFileSync(join(folder, path), encoding)]));
}

/** The sample, as if a user had carried their project and data folder to another machine. */
async function openSample(release: string) {
  const project = await testProject();
  const { folder, home, run } = project;
  cpSync(join(FIXTURES, release, "home"), home, { recursive: true, verbatimSymlinks: true });
  cpSync(join(FIXTURES, release, "shop"), folder, { recursive: true });
  const data = join(home, "projects", readdirSync(join(home, "projects"))[0]);
  // A checkout's modes depend on the umask, and would count as edits by hand.
  for (const top of [folder, join(data, "branches")])
    for (const path of filesIn(top)) chmodSync(join(top, path), 0o644);
  expect(await run(["sessions", "--relink", SAMPLE_FOLDER, "--all"])).toMatchObject({ status: 0, stderr: "" });
  return { ...project, data };
}

describe.each(RELEASES)("%s", (release) => {
  test("continues after its compaction, rewinds to before it, and keeps its settings", async () => {
    const { api, folder, json, run } = await openSample(release);
    const checkpoints = await json(["checkpoints", "--session", "shop", "--json"]);
    expect(checkpoints).toMatchObject([
      { prompt: "update the menu", files: ["hours.txt", "menu.txt"] },
      { prompt: "加上咖啡" },
      { prompt: "close the shop", files: ["hours.txt"] },
    ]);
    expect(await run(["-r", "shop", "-p", "what is left?"])).toMatchObject({ status: 0, stdout: "Done.\n" });
    expect(api.last.body.model).toContain("opus");
    expect(api.last.text).toMatch(/green tea and coffee.*Closed for today/s);
    expect(api.last.text).not.toContain("Updated the menu");

    await json(["rewind", checkpoints[1].id, "--session", "shop", "--json"]);
    expect(contentsOf(folder)).toEqual({
      "docs/价格.txt": "十元\r\n",
      "hours.txt": "9 to 5\n",
      "menu.txt": "green tea\n",
    });
    await run(["-r", "shop", "-p", "and now?"]);
    expect(api.last.text).toContain("Updated the menu");
    expect(api.last.text).not.toMatch(/tidy up|coffee/);
    expect(JSON.stringify(api.last.body.messages)).toContain("Read it first.");
    expect((await run(["config", "get", "theme"])).stdout).toContain("light");
  });

  test("continues its branch in the branch's folder, and merges it", async () => {
    const { api, data, folder, json, run } = await openSample(release);
    api.reply(call("Bash", { command: "pwd; echo cake >> special.txt" }));
    expect(await run(["-r", "special", "-p", "add cake"])).toMatchObject({ status: 0 });
    expect(api.last.text).toMatch(/Added coffee.*Added a special/s);
    expect(api.last.results[0].text).toContain(join(data, "branches"));
    await json(["merge", "special", "--session", "shop", "--json"]);
    expect(contentsOf(folder)).toEqual({
      "menu.txt": "green tea\ncoffee\n",
      "prices.txt": "十元\r\n",
      "special.txt": "cocoa\ncake\n",
    });
  });
});

test.each([
  ["log", /\/sessions\/.*\.jsonl$/, "sessions"],
  ["store", /\/store\/version$/, "store"],
  ["settings file", /^settings\.json$/, "."],
])("a %s from a newer Timeloom is refused untouched", async (kind, versioned, kept) => {
  const { api, data, folder, home, run } = await openSample(RELEASES[0]);
  for (const file of filesIn(home).filter((path) => versioned.test(path))) {
    writeFiles(home, { [file]: readFileSync(join(home, file), "utf8").replace(/(?<=^|"version":)1\b/, "999") });
  }
  const settings = () => readFileSync(join(home, "settings.json"), "utf8");
  const state = () => [settings(), contentsOf(folder), contentsOf(join(data, kept), "base64")];
  const before = state();
  const id = basename(readdirSync(join(data, "sessions"))[0], ".jsonl");
  api.fallback = call("Bash", { command: "rm menu.txt" });

  const commands = [["-r", id, "-p", "go on", "--max-turns", "1"], ["rewind", "1", "--session", id], ["gc"]];
  if (kind === "settings file") commands.push(["config", "set", "theme", "dark"]);
  for (const args of commands) {
    const { status, stdout, stderr } = await run(args);
    expect([status, stdout + stderr], args[0]).toEqual([1, expect.stringMatching(/newer Timeloom|version 999/)]);
    expect(state(), args[0]).toEqual(before);
  }
});
