import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { unlessMissing } from "../../errors.ts";
import { folderKey } from "../paths.ts";
import { Applied, FileChange } from "../types.ts";
import { replaceFile } from "./disk.ts";

const Plan = v.object({ id: v.string(), note: v.string(), changes: v.array(FileChange) });
export type Plan = v.InferOutput<typeof Plan>;

/** A restore is a `.plan` file until its last write, and a `.done` file until its caller has logged it. */
export class Journal {
  readonly #storeDir: string;
  readonly #dir: string;
  readonly #prefix: string;

  /** Without a folder, it reads the journals of all folders. */
  constructor(storeDir: string, folder?: string) {
    this.#storeDir = storeDir;
    this.#dir = join(storeDir, "journals");
    this.#prefix = folder === undefined ? "" : `${folderKey(folder)}-`;
  }

  begin(plan: Plan): void {
    replaceFile(this.#storeDir, this.#file(plan.id, "plan"), JSON.stringify(plan), { durable: true });
  }

  finish(applied: Applied): void {
    replaceFile(this.#storeDir, this.#file(applied.id, "done"), JSON.stringify(applied), { durable: false });
    rmSync(this.#file(applied.id, "plan"), { force: true });
  }

  forget(id: string): void {
    for (const state of ["plan", "done"]) rmSync(this.#file(id, state), { force: true });
  }

  unfinished(): Plan[] {
    return this.#read("plan", Plan);
  }

  finished(): Applied[] {
    return this.#read("done", Applied);
  }

  #file(id: string, state: string): string {
    return join(this.#dir, `${this.#prefix}${id}.${state}`);
  }

  /** A `.done` file that a power cut left empty is passed over. */
  #read<T>(state: string, schema: v.GenericSchema<T>): T[] {
    return readdirSync(this.#dir)
      .filter((name) => name.startsWith(this.#prefix) && name.endsWith(`.${state}`))
      .sort()
      .flatMap((name) => {
        const text = unlessMissing(() => readFileSync(join(this.#dir, name), "utf8"));
        const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
        return parsed.success ? [parsed.output] : [];
      });
  }
}
