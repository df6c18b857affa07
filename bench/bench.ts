import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ApiServer } from "../test/support/api-server.ts";
import { projectAt } from "../test/support/executable.ts";
import type { Tree } from "./data/tree.ts";
import { Results } from "./results.ts";
import { Screen, type Wanted } from "./screen.ts";

export const ROUNDS = 3;

export type Project = ReturnType<typeof projectAt>;

/** What one scenario, at one size, works with. */
export class Bench {
  readonly results = new Results();
  readonly tree: Tree;
  readonly #scratch: string;
  readonly #cache: string;
  readonly #cleanUps: (() => unknown)[] = [];
  readonly #apis: ApiServer[] = [];

  constructor(scratch: string, cache: string, tree: Tree) {
    this.#scratch = scratch;
    this.#cache = cache;
    this.tree = tree;
  }

  folder(): string {
    return mkdtempSync(join(this.#scratch, "folder-"));
  }

  atEnd(cleanUp: () => unknown): void {
    this.#cleanUps.unshift(cleanUp);
  }

  /** An empty project with its own data folder and API. All share compiled code, as a user's projects do. */
  async project(settings?: object): Promise<Project> {
    const api = await ApiServer.start();
    this.#apis.push(api);
    this.atEnd(() => api.close());
    const env = { NODE_OPTIONS: process.env.BENCH_NODE_OPTIONS ?? "" };
    const place = { api, folder: this.folder(), userHome: this.folder(), settings, env };
    const project = projectAt({ ...place, atEnd: (cleanUp) => this.atEnd(cleanUp) });
    mkdirSync(this.#cache, { recursive: true });
    symlinkSync(this.#cache, join(project.home, "cache"));
    return project;
  }

  /** Starts the screen, and times that under `measure` if there is one. */
  async launch(project: Project, args: string[] = [], wanted: Wanted = "❯", measure?: string): Promise<Screen> {
    const start = performance.now();
    const screen = new Screen(project, args, this.results);
    this.atEnd(() => screen.end());
    await screen.waitFor(wanted);
    if (measure) this.results.add(measure, screen.arrivedAt - start);
    return screen;
  }

  /** Times launches that end as soon as they show `wanted`. */
  async launches(measure: string, project: Project, args: string[], wanted: Wanted, rounds = 5): Promise<void> {
    for (let round = 0; round < rounds; round++) await (await this.launch(project, args, wanted, measure)).end();
  }

  async time<T>(measure: string, work: () => T | Promise<T>): Promise<T> {
    const start = performance.now();
    const result = await work();
    this.results.add(measure, performance.now() - start);
    return result;
  }

  /** Times one run of the executable, from start to exit. It must succeed, and print what is `wanted`. */
  async command(measure: string, project: Project, args: string[], wanted: RegExp): Promise<string> {
    const start = performance.now();
    const { status, stdout, stderr } = await project.run(args);
    const took = performance.now() - start;
    assert(status === 0 && wanted.test(stdout), `${args.join(" ")} gave ${status}:\n${stderr}${stdout.slice(0, 2000)}`);
    this.results.add(measure, took);
    return stdout;
  }

  async commands(measure: string, project: Project, args: string[], wanted: RegExp): Promise<void> {
    for (let round = 0; round < ROUNDS; round++) await this.command(measure, project, args, wanted);
  }

  async close(): Promise<void> {
    for (const cleanUp of this.#cleanUps) await cleanUp();
    assert.deepEqual(
      this.#apis.flatMap((api) => api.rejections),
      [],
    );
  }
}
