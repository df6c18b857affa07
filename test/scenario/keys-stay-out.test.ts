import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { API_KEY, call } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { inProject, launch } from "../support/terminal.ts";

function filesIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

const holdingKey = (folder: string) => filesIn(folder).filter((file) => readFileSync(file).includes(API_KEY));

it("a stored key that is typed or printed reaches no log, export or output", async () => {
  const { api, run, home } = await testProject({ env: { ANTHROPIC_API_KEY: "" } });
  const keys = { anthropic: { in: "file", key: API_KEY } };
  writeFiles(home, { "credentials.json": JSON.stringify({ version: 1, keys }) });
  api.reply(call("Bash", { command: `cat ${home}/credentials.json` }), "Done.");
  const outputs = [
    await run(["-p", `my key is ${API_KEY}`, "--output-format", "stream-json"]),
    await run(["-c", "-p", `!echo ${API_KEY}`]),
    ...(await Promise.all(
      [["export"], ["doctor"], ["auth", "status"], ["sessions", "--all"]].map((args) => run(args)),
    )),
  ];
  expect(outputs[0]?.stdout).toContain("[API key]");
  expect(JSON.stringify([outputs, api.last.body])).not.toContain(API_KEY);
  expect(holdingKey(join(home, "projects"))).toEqual([]);
});

it("a key in a command's arguments or a server's error is masked, but /config saves it as it is", async () => {
  const mcpServers = { leaky: { command: "bash", args: ["-c", "cat key.txt >&2; exit 1"] } };
  const { api, run, home } = await testProject({ files: { "key.txt": API_KEY }, settings: { mcpServers } });
  api.reply("It is long. ".repeat(100), "A summary.");
  const outputs = [await run(["-p", "hello"])];
  for (const command of ["rename", "checkpoint", "compact", "branch"]) {
    outputs.push(await run(["-c", "-p", `/${command} ${API_KEY}`]));
  }
  expect(outputs.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0]);
  expect(outputs[0]?.stderr).toContain("[API key]");
  expect(JSON.stringify([outputs, api.last.body])).not.toContain(API_KEY);
  expect(holdingKey(home)).toEqual([]);

  await run(["-p", `/config env.ANTHROPIC_API_KEY ${API_KEY}`]);
  expect(holdingKey(home)).toEqual([join(home, "settings.json")]);
});

it("a key that is typed on the screen stays out of the history and the saved draft, which are owner-only", async () => {
  const project = await testProject();
  const ui = await launch(inProject(project));
  project.api.reply("Do not paste that.");
  ui.submit(`use ${API_KEY}`);
  await ui.waitFor("Do not paste that.");
  ui.type(`and ${API_KEY} too`);
  const stored = () => filesIn(join(project.home, "projects"));
  const drafts = () => stored().filter((file) => /drafts.*json$/.test(file));
  await expect
    .poll(
      () =>
        drafts()
          .map((file) => readFileSync(file, "utf8"))
          .join(),
      { timeout: 20_000 },
    )
    .toContain("too");
  expect(holdingKey(project.home)).toEqual([]);
  expect(stored().filter((file) => statSync(file).mode & 0o077)).toEqual([]);
});

it("a key that is given as a name, by -n or in a dialog, is masked", async () => {
  const project = await testProject();
  await project.run(["-n", `flag ${API_KEY}`, "-p", "hello"]);
  expect((await project.run(["sessions", "--all"])).stdout).toContain("flag [API key]");
  const ui = await launch(inProject(project));
  ui.submit("/checkpoint");
  await ui.waitFor("Name the bookmark");
  ui.submit(`dialog ${API_KEY}`);
  await ui.waitFor("dialog [API key]");
  expect(holdingKey(project.home)).toEqual([]);
});
