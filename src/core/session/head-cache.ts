import { rmSync } from "node:fs";
import * as v from "valibot";
import { version } from "../version.ts";
import { asciiJson, replaceCache } from "./cache-file.ts";
import { readLog } from "./log-file.ts";
import { type LogLine, parseJson } from "./log-format.ts";
import { readRange } from "./log-slices.ts";

// `<id>.jsonl.heads` holds the start of a long log as it was decoded, without the bodies. After a first line, each
// line is a JSON list of many records that needs no checking, which makes it several times quicker to read than the log.

/** Less of a log than this is decoded in a few milliseconds. */
export const WORTH_CACHING_BYTES: number = 512 * 1024;
const ENDING_BYTES = 256;
const RECORDS_A_LINE = 2000;
const SPENT_PARTIAL: LogLine = { type: "partial", model: "", text: "" };

export interface Heads {
  /** How many bytes of the log they stand for. */
  size: number;
  lines: LogLine[];
}

const FirstLine = v.object({ stamp: v.string(), size: v.pipe(v.number(), v.minValue(1)), count: v.number() });

/** A log only grows. One that was edited is another file, or no longer has these bytes in this place. */
function stampOf(fd: number, inode: number, size: number): string {
  return `${version} ${inode} ${readRange(fd, Math.max(0, size - ENDING_BYTES), size).toString("base64")}`;
}

function* valuesIn(file: string): Generator<unknown, undefined> {
  for (const run of readLog(file))
    for (const line of run.toString("latin1").split("\n")) if (line) yield parseJson(line);
}

export function readHeads(log: string, fd: number, inode: number): Heads | undefined {
  using values = valuesIn(`${log}.heads`);
  const first = values.next().value;
  if (!v.is(FirstLine, first) || first.stamp !== stampOf(fd, inode, first.size)) return undefined;
  const lines: LogLine[] = [];
  for (const list of values) if (Array.isArray(list)) lines.push(...list);
  return lines.length === first.count ? { size: first.size, lines } : undefined;
}

export function saveHeads(log: string, fd: number, inode: number, { size, lines }: Heads): void {
  const lastReply = lines.findLastIndex((line) => line?.type === "line" && line.head.kind === "reply");
  const kept = lines.map((line, index) => (line?.type === "partial" && index < lastReply ? SPENT_PARTIAL : line));
  const values: unknown[] = [{ stamp: stampOf(fd, inode, size), size, count: kept.length }];
  for (let start = 0; start < kept.length; start += RECORDS_A_LINE)
    values.push(kept.slice(start, start + RECORDS_A_LINE));
  replaceCache(`${log}.heads`, Buffer.concat(values.map((value) => Buffer.from(`${asciiJson(value)}\n`, "latin1"))));
}

export function removeHeads(log: string): void {
  rmSync(`${log}.heads`, { force: true });
}
