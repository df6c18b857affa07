import { appendFileSync, closeSync, mkdirSync, openSync, readSync, renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { unlessMissing } from "../errors.ts";
import { ChangeSet } from "../session/file-records.ts";
import { parseJson } from "../session/log-format.ts";
import { sameEntry } from "../snapshot/entries.ts";
import { folderKey } from "../snapshot/paths.ts";
import type { FileChange } from "../snapshot/types.ts";
import { differs } from "./change-set.ts";

const ROTATE_AT_BYTES = 4 * 1024 * 1024;

const Notice = v.object({
  /** The step or move that made the changes. */
  id: v.string(),
  at: v.number(),
  session: v.string(),
  family: v.string(),
  changes: ChangeSet,
  /** Those of them that another session's command, which was still running, may have made. */
  unsure: v.optional(ChangeSet),
});
export type Notice = v.InferOutput<typeof Notice>;

/** The recent changes that all sessions, in any process, made to one folder. It tells whose change is whose. */
export class Activity {
  readonly #file: string;

  constructor(dataDir: string, folder: string) {
    this.#file = join(dataDir, "activity", `${folderKey(folder)}.jsonl`);
  }

  /** Where the next notice will stand. */
  get offset(): number {
    return sizeOf(this.#file);
  }

  post(notice: Notice): void {
    const size = this.offset;
    if (size === 0) mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
    else if (size > ROTATE_AT_BYTES) unlessMissing(() => renameSync(this.#file, `${this.#file}.old`));
    // The line end comes first, so that a notice is never glued to one that a crash cut short.
    appendFileSync(this.#file, `\n${JSON.stringify(notice)}`, { mode: 0o600 });
  }

  /** The notices from a time on. `offset`, taken at that time, saves reading the older ones. */
  since(at: number, offset?: number): Notice[] {
    const text =
      offset !== undefined && offset <= this.offset
        ? readFrom(this.#file, offset)
        : readFrom(`${this.#file}.old`, 0) + readFrom(this.#file, 0);
    const notices: Notice[] = [];
    for (const line of text.split("\n").reverse()) {
      const parsed = v.safeParse(Notice, line && parseJson(line));
      if (!parsed.success) continue;
      if (parsed.output.at < at) break;
      notices.push(parsed.output);
    }
    return notices.reverse();
  }
}

function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

function readFrom(file: string, offset: number): string {
  const length = sizeOf(file) - offset;
  const descriptor = length > 0 ? unlessMissing(() => openSync(file, "r")) : undefined;
  if (descriptor === undefined) return "";
  try {
    const buffer = Buffer.alloc(length);
    return buffer.toString("utf8", 0, readSync(descriptor, buffer, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}

/** What is left of the changes seen across a step, once those that others made meanwhile are cut out of them. */
export function withoutOthers(seen: readonly FileChange[], others: readonly FileChange[]): FileChange[] {
  const rest = new Map(seen.map((change) => [change.path, change]));
  const own: FileChange[] = [];
  for (const { path, before, after } of others) {
    const change = rest.get(path);
    // The other change may lie just before or just after the two captures.
    if (!change || sameEntry(after, change.before) || sameEntry(before, change.after)) continue;
    own.push({ path, before: change.before, after: before });
    rest.set(path, { path, before: after, after: change.after });
  }
  return [...own, ...rest.values()].filter(differs);
}
