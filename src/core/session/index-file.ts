import { appendFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import * as v from "valibot";
import { hasCode, unlessMissing } from "../errors.ts";
import { parseJson } from "./log-format.ts";
import { SessionHeader, SessionMeta } from "./records.ts";

// The index has a line for each session, and a later line replaces an earlier one. So a session that closes adds its
// own without reading the others.

const IndexRow = v.object({
  id: v.string(),
  kind: SessionHeader.entries.kind,
  /** The session that it is a branch or a subagent of. */
  parent: v.nullable(v.string()),
  workspace: v.string(),
  meta: SessionMeta,
  createdAt: v.number(),
  updatedAt: v.number(),
  /** In its own log, so without those that a branch inherits. */
  prompts: v.number(),
  lastPrompt: v.string(),
  cost: v.number(),
  /** The size of its log. Logs only grow, so this tells whether the row is current. */
  bytes: v.number(),
});
export type IndexRow = v.InferOutput<typeof IndexRow>;

/** Every sound row, oldest first, and how many lines there are. */
export function readIndex(file: string): { rows: IndexRow[]; lines: number } {
  const lines = unlessMissing(() => readFileSync(file, "utf8"))?.split("\n") ?? [];
  return { rows: lines.map(parseLine).filter((row) => row !== undefined), lines: lines.length };
}

export function addToIndex(file: string, rows: readonly IndexRow[]): void {
  unlessUnwritable(() => appendFileSync(file, linesOf(rows), { mode: 0o600 }));
}

export function replaceIndex(file: string, rows: readonly IndexRow[]): void {
  const draft = `${file}.${process.pid}`;
  unlessUnwritable(() => {
    writeFileSync(draft, linesOf(rows), { mode: 0o600 });
    renameSync(draft, file);
  });
}

function parseLine(line: string): IndexRow | undefined {
  const row = line && parseJson(line);
  return v.is(IndexRow, row) ? row : undefined;
}

/** Each row starts its line, so that none is glued to a torn one. */
function linesOf(rows: readonly IndexRow[]): string {
  return rows.map((row) => `\n${JSON.stringify(row)}`).join("");
}

/** Sessions must stay reachable on a full or read-only disk, and a cache that is not saved is only slower. */
function unlessUnwritable(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!hasCode(error, "ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES")) throw error;
  }
}
