import { readFileSync, rmSync } from "node:fs";
import { unlessMissing } from "../errors.ts";
import { version } from "../version.ts";
import { asciiJson, replaceCache } from "./cache-file.ts";
import { type LogLine, parseJson } from "./log-format.ts";
import { readRange } from "./log-slices.ts";

// `<id>.jsonl.heads` holds the start of a long log as it was decoded, without the bodies. It is one JSON value that
// needs no checking, which makes it several times quicker to read than the log.

/** Less of a log than this is decoded in a few milliseconds. */
export const WORTH_CACHING_BYTES: number = 512 * 1024;
const ENDING_BYTES = 256;
const SPENT_PARTIAL: LogLine = { type: "partial", model: "", text: "" };

export interface Heads {
  /** How many bytes of the log they stand for. */
  size: number;
  lines: LogLine[];
}

interface Saved extends Heads {
  stamp: string;
}

/** A log only grows. One that was edited is another file, or no longer has these bytes in this place. */
function stampOf(fd: number, inode: number, size: number): string {
  return `${version} ${inode} ${readRange(fd, Math.max(0, size - ENDING_BYTES), size).toString("base64")}`;
}

function isSaved(value: unknown): value is Saved {
  return typeof value === "object" && value !== null && "size" in value && Number(value.size) > 0;
}

export function readHeads(log: string, fd: number, inode: number): Heads | undefined {
  const saved = parseJson(unlessMissing(() => readFileSync(`${log}.heads`, "latin1")) ?? "");
  return isSaved(saved) && saved.stamp === stampOf(fd, inode, saved.size) ? saved : undefined;
}

export function saveHeads(log: string, fd: number, inode: number, { size, lines }: Heads): void {
  const lastReply = lines.findLastIndex((line) => line?.type === "line" && line.head.kind === "reply");
  const kept = lines.map((line, index) => (line?.type === "partial" && index < lastReply ? SPENT_PARTIAL : line));
  const saved: Saved = { stamp: stampOf(fd, inode, size), size, lines: kept };
  replaceCache(`${log}.heads`, asciiJson(saved));
}

export function removeHeads(log: string): void {
  rmSync(`${log}.heads`, { force: true });
}
