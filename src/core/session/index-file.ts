import { isAscii } from "node:buffer";
import { readFileSync } from "node:fs";
import { unlessMissing } from "../errors.ts";
import { appendToCache, asciiJson, replaceCache } from "./cache-file.ts";
import { parseJson } from "./log-format.ts";
import type { SessionHeader, SessionMeta } from "./records.ts";

// The index has a line for each session, and a later line replaces an earlier one. So a session that closes adds its
// own without reading the others.

export interface IndexRow {
  id: string;
  kind: SessionHeader["kind"];
  /** The session that it is a branch or a subagent of. */
  parent: string | null;
  workspace: string;
  meta: SessionMeta;
  createdAt: number;
  updatedAt: number;
  /** In its own log, so without those that a branch inherits. */
  prompts: number;
  lastPrompt: string;
  cost: number;
  /** The size of its log. Logs only grow, so this tells whether the row is current. */
  bytes: number;
}

/** Every sound row, oldest first, and how many lines there are. */
export function readIndex(file: string): { rows: IndexRow[]; lines: number } {
  const bytes = unlessMissing(() => readFileSync(file));
  // It was written in ASCII, so anything else is damage, and calls for a new index.
  if (bytes && !isAscii(bytes)) return { rows: [], lines: Number.POSITIVE_INFINITY };
  const lines = bytes?.toString("latin1").split("\n") ?? [];
  return { rows: lines.map((line) => line && parseJson(line)).filter(isRow), lines: lines.length };
}

export function addToIndex(file: string, rows: readonly IndexRow[]): void {
  appendToCache(file, linesOf(rows));
}

export function replaceIndex(file: string, rows: readonly IndexRow[]): void {
  replaceCache(file, linesOf(rows));
}

/** A line that parses was written whole, and checking each field of thousands of rows would double the wait. */
function isRow(value: unknown): value is IndexRow {
  return typeof value === "object" && value !== null && "id" in value && "meta" in value && "bytes" in value;
}

/** Each row starts its line, so that none is glued to a torn one. */
function linesOf(rows: readonly IndexRow[]): string {
  return rows.map((row) => `\n${asciiJson(row)}`).join("");
}
