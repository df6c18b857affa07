import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Command } from "commander";
import { Bench, ROUNDS } from "./bench.ts";
import { Tree } from "./data/tree.ts";
import { Results, TABLE_HEAD, tableRows } from "./results.ts";
import type { Scenario } from "./scenario.ts";
import { branches } from "./scenarios/branches.ts";
import { firstTurn } from "./scenarios/first-turn.ts";
import { importing } from "./scenarios/import.ts";
import { completion, paste } from "./scenarios/input.ts";
import { changes, history, rewind } from "./scenarios/moves.ts";
import { network } from "./scenarios/network.ts";
import { panes } from "./scenarios/panes.ts";
import { plugins } from "./scenarios/plugins.ts";
import { projects } from "./scenarios/projects.ts";
import { sessions } from "./scenarios/sessions.ts";
import { snapshots } from "./scenarios/snapshots.ts";
import { longFile, search } from "./scenarios/tools.ts";
import { transcript } from "./scenarios/transcript.ts";
import { COLUMNS, ROWS } from "./screen.ts";

const SCENARIOS = [
  ...[snapshots, rewind, changes, history, branches, sessions, importing, projects],
  ...[firstTurn, network, search, longFile, transcript, completion, paste, plugins, panes],
];

const METHOD = `The built executable runs with default settings against a loopback API, in a pseudo-terminal of \
${COLUMNS}×${ROWS} or as a command. A row of the screen runs from the key to the frame that shows its result, and a row \
in \`code\` from the command's start to its exit. Each is the median of ${ROUNDS} or more rounds, but for those that can \
happen only once. Every result is checked. Transcripts are generated from a seed, and mix English, Chinese, code, tables \
and long outputs.`;

const command = new Command("npm run bench --")
  .argument("[names...]", `the scenarios to run, of: ${SCENARIOS.map(({ name }) => name).join(", ")}`)
  .option("--tree <folder>", "the real files that projects are copied from; node_modules by default")
  .option("--files <count|all>", "the larger project's size; the usual one is a tenth of it", "10000")
  .option("--quick", "run at the usual size only")
  .option("--keep", "leave the scratch folders, for profiling")
  .addHelpText("after", "\nBENCH_NODE_OPTIONS becomes the executable's NODE_OPTIONS, to load a profiler for example.")
  .parse();
const options = command.opts<{ tree?: string; files: string; quick?: boolean; keep?: boolean }>();
const unknown = command.args.find((name) => !SCENARIOS.some((scenario) => scenario.name === name));
if (unknown) command.error(`There is no scenario "${unknown}". --help lists them.`);
if (!/^(all|[1-9]\d{2,})$/.test(options.files)) command.error('--files takes "all", or a number of 100 or more.');

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "timeloom-bench-")));
process.once("exit", () => options.keep || rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
process.once("SIGINT", () => process.exit(130));
const source = realpathSync(options.tree ?? "node_modules");
// The large files of node_modules are programs, which a repository of sources does not hold.
const tree = new Tree(source, join(scratch, "trees"), options.tree ? undefined : 2 ** 20);
const files = options.files === "all" ? tree.size : Number(options.files);

async function runAt(scenario: Pick<Scenario, "name" | "run">, size: number): Promise<Results> {
  const folder = join(scratch, `${scenario.name}-${size}`);
  mkdirSync(folder);
  const bench = new Bench(folder, join(scratch, "cache"), tree);
  const fail = (error: Error): void => {
    bench.results.failure ??= error;
    process.exitCode = 1;
    console.error(`${scenario.name} at ${size} failed:`, error);
  };
  await scenario.run(bench, size).catch(fail);
  await bench.close().catch(fail);
  if (bench.results.failure) bench.results.rows.clear();
  if (!options.keep) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  return bench.results;
}

/** The first launch after a build compiles the code that later ones load from the cache. */
async function warmUp(bench: Bench): Promise<void> {
  const project = await bench.project();
  await project.run(["-p", "hello"]);
  await project.run(["checkpoints"]);
  const screen = await bench.launch(project);
  await screen.timeTurn("Turn");
  await screen.quit();
}

const chosen = SCENARIOS.filter(({ name }) => command.args.length === 0 || command.args.includes(name));
const machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}`;
await runAt({ name: "warm-up", run: warmUp }, 0);
console.log(TABLE_HEAD);
for (const scenario of chosen) {
  const usual = scenario.size === "tree" ? Math.round(files / 10) : scenario.size;
  const large = scenario.size === "tree" ? files : usual * 10;
  const sizes = [usual, large].map((size) => `${size.toLocaleString("en")} ${scenario.unit}`);
  const first = await runAt(scenario, usual);
  console.log(tableRows(scenario.name, sizes, first, options.quick ? new Results() : await runAt(scenario, large)));
}
console.log(`\n${METHOD}\n`);
for (const { name, method } of chosen) console.log(`- **${name}**: ${method}`);
console.log(`\n${machine}. Files from ${basename(source)}. The run took ${Math.round(process.uptime())} s.`);
if (options.keep) console.error(`The scratch folders are in ${scratch}`);
