import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { call, type Reply } from "../../test/support/api-server.ts";
import type { Bench } from "../bench.ts";

const APPEND = `while IFS= read -r file; do echo "// $1" >> "$file"; done < "$2"`;

/** A change of some files by a shell command of the agent's, and the check of where it stands. */
export class Edits {
  readonly files: string[];
  readonly #script: string;
  readonly #list: string;

  constructor(bench: Bench, files: string[]) {
    const folder = bench.folder();
    this.files = files;
    this.#script = join(folder, "append.sh");
    this.#list = join(folder, "files");
    writeFileSync(this.#script, APPEND);
    writeFileSync(this.#list, files.map((file) => `${file}\n`).join(""));
  }

  /** The tool call that ends each file with `mark`. */
  call(mark: string): Reply {
    return call("Bash", { command: `sh ${this.#script} ${mark} ${this.#list}` });
  }

  check(folder: string, mark: string, present: boolean): void {
    const marked = this.files.filter((file) => readFileSync(join(folder, file), "latin1").endsWith(`// ${mark}\n`));
    assert.equal(marked.length, present ? this.files.length : 0, `files that end with ${mark}`);
  }
}
