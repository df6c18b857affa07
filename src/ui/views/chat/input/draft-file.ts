import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { unlessMissing } from "../../../../core/errors.ts";
import { isAlive, processStamp } from "../../../../core/lock.ts";
import { parseJson } from "../../../../core/session/log-format.ts";
import { Draft } from "../../../widgets/editor/draft.ts";

/** `owner` is the process that is writing it. A draft that was left on purpose, by quitting, has none. */
const Stored = v.object({ draft: Draft, at: v.number(), owner: v.optional(v.string()) });
type Stored = v.InferOutput<typeof Stored>;

/** Keeps one session's unsent text on disk. */
export class DraftFile {
  readonly #folder: string;
  readonly #file: string;

  constructor(dataDir: string, sessionId: string) {
    this.#folder = join(dataDir, "drafts");
    this.#file = join(this.#folder, `${sessionId}.json`);
  }

  read(): Draft | undefined {
    return readStored(this.#file)?.draft;
  }

  /** Takes over the newest draft whose process died, since the session it belonged to may never have been saved. */
  adoptOrphan(): Draft | undefined {
    const [newest] = (unlessMissing(() => readdirSync(this.#folder)) ?? [])
      .flatMap((name) => {
        const file = join(this.#folder, name);
        const stored = name.endsWith(".json") ? readStored(file) : undefined;
        return stored?.owner && !isAlive(stored.owner) ? [{ file, ...stored }] : [];
      })
      .sort((a, b) => b.at - a.at);
    if (!newest) return undefined;
    this.write(newest.draft);
    rmSync(newest.file, { force: true });
    return newest.draft;
  }

  write(draft: Draft, { closing = false } = {}): void {
    if (!draft.text) {
      rmSync(this.#file, { force: true });
      return;
    }
    const stored: Stored = { draft, at: Date.now(), owner: closing ? undefined : processStamp() };
    const temporary = `${this.#file}.${process.pid}`;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    writeFileSync(temporary, JSON.stringify(stored), { mode: 0o600 });
    renameSync(temporary, this.#file);
  }
}

function readStored(file: string): Stored | undefined {
  const stored = parseJson(unlessMissing(() => readFileSync(file, "utf8")) ?? "");
  return v.is(Stored, stored) ? stored : undefined;
}
