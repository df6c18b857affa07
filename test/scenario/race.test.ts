import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type ApiRequest, call, failure } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { testApi } from "../support/test-api.ts";

/** Each model writes its own answer, or nothing if it has none. */
function answering(answers: Record<string, string>) {
  return testApi({
    fallback({ body, results }: ApiRequest) {
      const content = answers[body.model];
      if (body.model === "broken") return failure(400, "No such model");
      return content && results.length === 0 ? call("Write", { file_path: "answer.txt", content }) : "Done.";
    },
  });
}

test("the smallest change that passes the check wins, and merging it leaves out what the check wrote", async () => {
  const api = await answering({ wrong: "41\n", wordy: "42\nof\ncourse\n", right: "42\n" });
  const project = await testProject({ api, files: { "a.txt": "a\n" }, settings: { permissions: {} } });
  const check = 'echo ran > report.txt; grep -q "42" answer.txt';
  const race = await project.json([
    "race",
    "-n",
    "4",
    "answer",
    "--models",
    "wrong,wordy,right,broken",
    "--check",
    check,
    "--json",
  ]);

  expect(race.attempts).toMatchObject([
    { model: "wrong", status: "finished", check: { passed: false, exit_code: 1 }, files: 1, added: 1 },
    { model: "wordy", status: "finished", check: { passed: true }, added: 3 },
    { model: "right", status: "finished", check: { passed: true }, added: 1, session_id: race.winner },
    { model: "broken", status: "failed", check: null, result: expect.stringContaining("No such model") },
  ]);
  expect(existsSync(join(project.folder, "answer.txt"))).toBe(false);

  expect(await project.run(["merge", race.winner, "--session", race.session_id])).toMatchObject({ status: 0 });
  expect(project.read("answer.txt")).toBe("42\n");
  expect(existsSync(join(project.folder, "report.txt"))).toBe(false);
});

test("attempts that change nothing do not win, and the exit status says so", async () => {
  const project = await testProject({ api: await answering({}) });
  const { stdout, status } = await project.run(["race", "-n", "2", "do nothing", "--check", "true"]);
  expect(stdout).toMatch(/race-1 +✓ passed +no changes/);
  expect(stdout).toContain("no attempt won");
  expect(status).toBe(1);
});

test("an attempt may edit its own folder, but not run a command that nobody allowed", async () => {
  const project = await testProject({ settings: { permissions: {} } });
  project.api.reply(call("Bash", { command: "npm publish" }), "I could not.");
  const { stdout } = await project.run(["race", "-n", "1", "publish"]);
  expect(stdout).toContain("Not permitted: Bash");
});

test("too many attempts are refused before any request", async () => {
  const project = await testProject();
  expect(await project.run(["race", "-n", "50", "go"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("1 to 8"),
  });
  expect(project.api.requests).toEqual([]);
});
