import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { unlessMissing } from "../../../../core/errors.ts";
import { isAlive, processStamp } from "../../../../core/lock.ts";
import { replacePrivateFile } from "../../../../core/private-file.ts";
import { parseJson } from "../../../../core/session/log-format.ts";
import { Draft } from "../../../widgets/editor/draft.ts";

/** `owner` is the stamp of the process that is writing it; once that has closed it, "session" or "nobody". */
const Stored = v.object({ draft: Draft, at: v.number(), owner: v.string() });
type Stored = v.InferOutput<typeof Stored>;

/** Keeps one session's unsent text on disk. */
export class DraftFile {
  readonly #folder: string;
  readonly #file: string;

  constructor(dataDir: string, sessionId: string) {
    this.#folder = join(dataDir, "drafts");
    this.#file = join(this.#folder, `${sessionId}.json`);
  }

  /** The draft that was put aside when the session was closed. */
  read(): Draft | undefined {
    const stored = readStored(this.#file);
    return stored?.owner === "session" ? stored.draft : undefined;
  }

  /** Hands each draft that nobody owns, or whose process died, to `keep`, oldest first. Says whether there were any. */
  clearOrphans(keep: (draft: Draft) => void): boolean {
    const orphans = (unlessMissing(() => readdirSync(this.#folder)) ?? [])
      .flatMap((name) => {
        const file = join(this.#folder, name);
        const stored = name.endsWith(".json") ? readStored(file) : undefined;
        return stored && stored.owner !== "session" && !isAlive(stored.owner) ? [{ file, ...stored }] : [];
      })
      .sort((a, b) => a.at - b.at);
    for (const { draft, file } of orphans) {
      keep(draft);
      rmSync(file, { force: true });
    }
    return orphans.length > 0;
  }

  write(draft: Draft, owner: string = processStamp()): void {
    if (!draft.text) {
      rmSync(this.#file, { force: true });
      return;
    }
    const stored: Stored = { draft, at: Date.now(), owner };
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    replacePrivateFile(this.#file, JSON.stringify(stored));
  }
}

function readStored(file: string): Stored | undefined {
  const stored = parseJson(unlessMissing(() => readFileSync(file, "utf8")) ?? "");
  return v.is(Stored, stored) ? stored : undefined;
}
