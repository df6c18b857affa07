import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { API_KEY, call, failure } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";

test.runIf(process.platform === "linux")("a key is stored, used, kept out of logs, and removed", async () => {
  const env = { ANTHROPIC_API_KEY: undefined, DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(tempFolder(), "none")}` };
  const { api, run, json, home } = await testProject({ env });
  expect(await run(["auth", "status"])).toMatchObject({ status: 1, stderr: expect.stringContaining("auth login") });
  expect(await run(["auth", "login"], { input: `${API_KEY}\n` })).toMatchObject({ status: 0 });
  expect(await json(["auth", "status", "--json"])).toMatchObject({ source: "file", endpoint: `${api.url}/` });

  expect(await run(["-p", `my key is ${API_KEY}`])).toMatchObject({ status: 0, stdout: "Done.\n" });
  const logs = readdirSync(home, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
  expect(logs.map((name) => readFileSync(join(home, name), "utf8")).join()).toMatch(/my key is \[API key\]/);

  expect((await run(["auth", "logout"])).stdout).toContain("removed");
  expect(await run(["-p", "hello"])).toMatchObject({ status: 1, stderr: expect.stringContaining("no API key") });
});

test("/model and /effort apply to the session, and last through a resume", async () => {
  const { api, run, json } = await testProject();
  const { session_id: id } = await json(["-p", "hello", "--output-format", "json"]);
  expect((await run(["-r", id, "-p", "/model sonnet"])).stdout).toContain("claude-sonnet-5-6");
  expect(await run(["-r", id, "-p", "/effort hard"])).toMatchObject({ stderr: expect.stringContaining("low, medium") });
  await run(["-r", id, "-p", "/effort high"]);
  await run(["-r", id, "-p", "again"]);
  expect(api.last.body).toMatchObject({ model: "claude-sonnet-5-6", output_config: { effort: "high" } });
});

test("the built SDK retries, reads errors, and never loads Node's own fetch", async () => {
  const probe = tempFolder();
  writeFiles(probe, {
    "probe.cjs":
      'process.on("exit", () => console.error("loaded:", process.moduleLoadList.filter((m) => /undici/.test(m))));',
  });
  const { api, run } = await testProject({ env: { NODE_OPTIONS: `--require ${join(probe, "probe.cjs")}` } });
  api.reply(failure(529), { text: "par", fault: "drop" }, call("Glob", { pattern: "*" }), "whole");
  expect(await run(["-p", "hello"])).toMatchObject({
    stdout: "whole\n",
    stderr: expect.stringContaining("loaded: []"),
  });
  api.reply({ error: { status: 429, message: "Limit", code: "enforced_spend_limit_reached" } });
  expect(await run(["-p", "hello"])).toMatchObject({ status: 1, stderr: expect.stringContaining("spend limits") });
});
