import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { call, failure, type Reply } from "../support/api-server.ts";
import { MEMORY_CAP, testProject } from "../support/cli.ts";
import { seededRandom } from "../support/seeded.ts";
import { inProject, launch } from "../support/terminal.ts";

const ROUNDS = Number(process.env.STREAM_ROUNDS ?? 1);
const NEVER = call("Write", { file_path: "never.txt", content: "never" }, "A void start");
const FAULTS: Reply[] = [
  failure(429),
  failure(529),
  ...(["drop", "end", "stall", "overloaded"] as const).map((fault) => ({ ...NEVER, fault })),
  { ...NEVER, text: "A cut start", fault: "cutOff" },
];
const COUNT = call("Bash", { command: "printf x >> ran.txt" });

test("-p and the screen get through 429, 529 and dropped, stalled and cut-off streams", {
  timeout: 60_000 + ROUNDS * 60_000,
}, async () => {
  const project = await testProject({ settings: { network: { maxRetries: 1, stallSeconds: 2 } } });
  const { api, run, read, folder } = project;
  const random = seededRandom();
  const giveUp: Reply[] = [failure(529), { text: "Half a reply", fault: "drop" }];
  const ui = await launch(inProject(project));
  for (let round = 0; round < ROUNDS; round++) {
    const faults = FAULTS.map((fault) => ({ fault, place: random() })).sort((a, b) => a.place - b.place);
    const steps = faults.flatMap(({ fault }) => [fault, COUNT]);

    api.reply(...steps.splice(0, 8), ...giveUp);
    const failed = await run([round === 0 ? "-n" : "-r", "script", "-p", "go"]);
    expect([failed.status, failed.stderr]).toEqual([1, expect.stringMatching(/connection .* broke/)]);
    expect((await run(["-r", "script", "-p", "go on"])).status).toBe(0);
    expect(api.last.text).toContain("Half a reply");
    expect(api.last.text).not.toContain("A void start");

    api.reply(...steps, failure(529), failure(529, `Busy in round ${round}`), `Through ${round}.`);
    ui.submit("go");
    await ui.waitFor(`Busy in round ${round}`);
    ui.submit("go on");
    await ui.waitFor(`Through ${round}.`);
    expect(ui.text + api.last.text).not.toContain("A void start");
  }
  expect([readdirSync(folder), read("ran.txt").length]).toEqual([["ran.txt"], ROUNDS * FAULTS.length]);
});

test("a stream that outgrows any reply is stopped, and not asked for again", async () => {
  const { api, run } = await testProject({ env: MEMORY_CAP });
  api.reply({ text: ["a".repeat(70 * 2 ** 20)] });
  expect(await run(["-p", "go"])).toMatchObject({ status: 1, stderr: expect.stringContaining("stopped at 64 MB") });
});
