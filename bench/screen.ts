import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { Step } from "../test/support/api-server.ts";
import { keyBytes, PtySession } from "../test/support/pty-session.ts";
import type { Project } from "./bench.ts";
import type { Results } from "./results.ts";

export const COLUMNS = 200;
export const ROWS = 50;
/** People pause between keys, and frames that follow each other closely are held back. */
const PAUSE_MS = 40;
const PATIENCE_MS = 180_000;

export type Wanted = Parameters<PtySession["waitFor"]>[0];

/** The executable in a pseudo-terminal, with a stopwatch. */
export class Screen extends PtySession {
  /** `performance.now()` when the last timed action began. */
  actedAt = 0;
  readonly #project: Project;
  readonly #results: Results;
  #turns = 0;

  constructor(project: Project, args: string[], results: Results) {
    super({ cwd: project.folder, home: project.home, env: project.env, args, columns: COLUMNS, rows: ROWS });
    this.#project = project;
    this.#results = results;
  }

  /** Times from `act` to the arrival of the frame that shows what is `wanted`, which must not be there before. */
  async time(measure: string, act: () => void, wanted: Wanted): Promise<void> {
    await delay(PAUSE_MS);
    this.actedAt = performance.now();
    act();
    await this.waitFor(wanted, PATIENCE_MS);
    assert(this.arrivedAt > this.actedAt, `"${measure}" was on the screen already:\n${this.text}`);
    this.#results.add(measure, this.arrivedAt - this.actedAt);
  }

  timeKeys(measure: string, keys: string[], wanted: Wanted): Promise<void> {
    return this.time(measure, () => this.type(keys.map(keyBytes).join("")), wanted);
  }

  /** Types a prompt or a command, and times its Enter. */
  async timeSubmit(measure: string, text: string, wanted: Wanted): Promise<void> {
    this.type(text);
    await this.waitFor(`❯ ${text}`);
    await this.timeKeys(measure, ["enter"], wanted);
  }

  /** Times a whole turn, in which the model takes these steps and then answers. */
  async timeTurn(measure: string, ...steps: Step[]): Promise<void> {
    const name = `turn ${this.pid}-${++this.#turns}`;
    this.#project.api.reply(...steps, `Finished ${name}.`);
    await this.timeSubmit(
      measure,
      `Do ${name}.`,
      (text) => text.includes(`Finished ${name}.`) && !/running/.test(text),
    );
  }

  /** Times keystrokes. The character appears nowhere else, so each frame's count of it tells what was echoed. */
  async timeEcho(measure: string, keys = 15): Promise<void> {
    const count = (text: string): number => text.split("§").length - 1;
    for (let typed = 1; typed <= keys; typed++) {
      await this.time(
        measure,
        () => this.type("§"),
        (text) => count(text) === typed,
      );
    }
    this.press(...Array.from({ length: keys }, () => "backspace"));
    await this.waitUntilGone("§");
  }

  /** Empties the input. */
  async clear(): Promise<void> {
    this.type("§");
    await this.waitFor("§");
    this.press("ctrl+c");
    await this.waitUntilGone("§");
  }

  /** The resident memory, and the CPU time so far, of the client and its host. It needs Linux. */
  usage(): { megabytes: number; cpuMs: number } {
    const total = { megabytes: 0, cpuMs: 0 };
    for (const folder of [this.pid, ...this.hosts].map((pid) => `/proc/${pid}`)) {
      total.megabytes += Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`${folder}/status`, "utf8"))?.[1]) / 1024;
      for (const thread of readdirSync(`${folder}/task`)) {
        total.cpuMs += Number.parseInt(readFileSync(`${folder}/task/${thread}/schedstat`, "utf8"), 10) / 1e6;
      }
    }
    return total;
  }
}
