import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type ApiRequest, call, failure, type Reply } from "../support/api-server.ts";
import { testProject } from "../support/cli.ts";
import { writeFiles } from "../support/folders.ts";
import { seededRandom } from "../support/seeded.ts";
import { inProject, launch } from "../support/terminal.ts";
import { testApi } from "../support/test-api.ts";

const TURNS = Number(process.env.SOAK_TURNS ?? 24);
const WINDOW = 40_000;
/** Of a shelved turn only its ids stay in memory, and an entry for each new file. */
const HEAP_PER_TURN = 500;
/** The whole process, with the garbage of turns that follow each other at once. */
const MOST_MEMORY = 200 * 2 ** 20;

/** Measures the host from within. */
const PROBE = `
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
setFlagsFromString("--expose-gc");
const list = (folder) => readdirSync("/proc/self/" + folder);
const read = (file) => { try { return readFileSync("/proc/self/" + file, "utf8"); } catch { return ""; } };
const children = () => list("task").flatMap((task) => read("task/" + task + "/children").match(/\\d+/g) ?? []).length;
export default { name: "probe", setup(app) {
  app.addCommand({ id: "probe", title: "Probe", async run(file, scope) {
    // The bash for the next command starts a moment after a turn, and holds descriptors.
    while (children() < 2) await new Promise((resolve) => setTimeout(resolve, 10));
    for (const _ of [1, 2]) {
      runInNewContext("gc")();
      await new Promise(setImmediate);
    }
    const { heapUsed: heap, rss } = process.memoryUsage();
    writeFileSync(file, JSON.stringify({
      heap, rss,
      log: statSync(scope.session.file).size,
      descriptors: list("fd").length,
      watches: list("fdinfo").flatMap((fd) => read("fdinfo/" + fd).match(/^inotify/gm) ?? []).length,
      children: children(),
    }));
  } });
} };`;

test.runIf(process.platform === "linux")(
  "a long day of turns, failed streams, compactions and rewinds leaks nothing",
  { timeout: 90_000 + TURNS * 3000 },
  async () => {
    const api = await testApi({ contextWindow: WINDOW });
    const profiles = { small: { baseUrl: api.url, apiKeyEnv: "ANTHROPIC_API_KEY", contextWindow: WINDOW } };
    // Enough files for the folder to be watched.
    const files = Object.fromEntries(Array.from({ length: 2100 }, (_, n) => [`d${n % 20}/f${n}`, `${n}`]));
    const project = await testProject({ api, files, settings: { profile: "small", profiles } });
    writeFiles(project.home, { "plugins/probe.js": PROBE });
    const ui = await launch({ ...inProject(project), columns: 160, rows: 40 });

    const random = seededRandom();
    let script: Reply[] = [];
    let summaries = 0;
    api.fallback = ({ prompt }: ApiRequest) => {
      if (prompt.includes("Write a summary")) return `Summary ${++summaries}.`;
      return script.shift() ?? "Unexpected.";
    };
    const probe = async (turn: number) => {
      const file = join(project.userHome, `probe-${turn}.json`);
      ui.submit(`/probe ${file}`);
      await expect.poll(() => readFileSync(file, "utf8"), { timeout: 30_000 }).toMatch(/}$/);
      return { turn, ...JSON.parse(readFileSync(file, "utf8")) };
    };

    const probes = [];
    let spent = 0;
    for (let turn = 1; turn <= TURNS; turn++) {
      const command = `rm -rf made-*; mkdir made-${turn}; echo ${turn} > made-${turn}/file; seq 100`;
      const work = [
        call("Bash", { command }),
        call("Write", { file_path: `notes/${turn}.txt`, content: `第 ${turn} 轮\n`.repeat(10) }),
        call("Grep", { pattern: `^${turn}$`, path: "d1" }),
      ][turn % 3];
      const trouble = random() < 0.1 ? [failure(random() < 0.5 ? 429 : 529)] : [];
      script = [
        ...trouble,
        work ?? {},
        { text: `Some **words**, 还有中文。 ${"More words. ".repeat(20)}\n\nEnd of ${turn}.` },
      ];
      const start = performance.now();
      ui.submit(`turn ${turn}`);
      await ui.waitFor(`End of ${turn}.`);
      spent += performance.now() - start;
      if (turn % 22 === 0) {
        ui.submit("/rewind");
        await ui.waitFor(new RegExp(`─ Rewind ─.*› .* turn ${turn} `, "s"));
        ui.press("enter");
        await ui.waitFor("Restore code");
        ui.press("3");
        await ui.waitFor(/ticked|No files will change/);
        ui.press("enter");
        await ui.waitFor("Rewound to");
      }
      if (turn % Math.ceil(TURNS / 4) === 0) {
        probes.push({ ...(await probe(turn)), msPerTurn: Math.round(spent / Math.ceil(TURNS / 4)) });
        spent = 0;
      }
      expect(api.rejections).toEqual([]);
      api.requests.length = 0;
    }
    if (process.env.SOAK_TURNS) console.log(`${summaries} compactions`, probes);

    const [first, last] = [probes[1], probes.at(-1)];
    expect(last.descriptors).toBeLessThanOrEqual(first.descriptors + 2);
    expect(last.watches).toBeLessThanOrEqual(first.watches + 2);
    // The watchdog, and the bash that waits for the next command.
    expect(last.children).toBeLessThanOrEqual(2);
    expect(last.heap - first.heap).toBeLessThan(3_000_000 + (last.turn - first.turn) * HEAP_PER_TURN);
    expect(Math.max(...probes.map(({ rss }) => rss))).toBeLessThan(MOST_MEMORY);
    expect(await ui.quit()).toBe(0);
    expect((await project.run(["-c", "-p", "still there?"])).status).toBe(0);
  },
);
