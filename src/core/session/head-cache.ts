import { rmSync } from "node:fs";
import * as v from "valibot";
import { version } from "../version.ts";
import { asciiJson, replaceCache } from "./cache-file.ts";
import { readLog } from "./log-file.ts";
import { parseJson } from "./log-format.ts";
import { type LogSlices, readRange } from "./log-slices.ts";
import { type NodeRow, nodeOfRow, packed } from "./logged-node.ts";
import type { LogRecord } from "./records.ts";

// `<id>.jsonl.heads` holds the start of a long log as it was decoded, without the bodies. After a first line, each
// line is a JSON list of many records that needs no checking, which makes it several times quicker to read than the log.

/** Less of a log than this is decoded in a few milliseconds. */
export const WORTH_CACHING_BYTES: number = 512 * 1024;
const ENDING_BYTES = 256;
/** Few enough that what is parsed is garbage again before V8 would copy it. */
const RECORDS_A_LINE = 200;
const SPENT_PARTIAL: LogRecord = { type: "partial", model: "", text: "" };

export interface Heads {
  /** How many bytes of the log they stand for. */
  size: number;
  records: (LogRecord | null)[];
}

const FirstLine = v.object({
  stamp: v.string(),
  size: v.pipe(v.number(), v.minValue(1)),
  count: v.number(),
  /** The lists of fields that its nodes have. */
  shapes: v.array(v.array(v.string())),
});

/** A log only grows. One that was edited is another file, or no longer has these bytes in this place. */
function stampOf(fd: number, inode: number, size: number): string {
  return `${version} ${inode} ${readRange(fd, Math.max(0, size - ENDING_BYTES), size).toString("base64")}`;
}

function* valuesIn(file: string): Generator<unknown, undefined> {
  for (const run of readLog(file)) {
    for (let start = 0, end = run.indexOf("\n"); end >= 0; start = end + 1, end = run.indexOf("\n", start)) {
      yield parseJson(run.toString("latin1", start, end));
    }
  }
}

export function readHeads(log: string, fd: number, inode: number, slices: LogSlices): Heads | undefined {
  using values = valuesIn(`${log}.heads`);
  const first = values.next().value;
  if (!v.is(FirstLine, first) || first.stamp !== stampOf(fd, inode, first.size)) return undefined;
  const records: Heads["records"] = [];
  const unpacked = (row: NodeRow | LogRecord | null): LogRecord | null =>
    Array.isArray(row) ? nodeOfRow(slices, first.shapes, row) : row;
  for (const list of values) if (Array.isArray(list)) records.push(...list.map(unpacked));
  return records.length === first.count ? { size: first.size, records } : undefined;
}

export function saveHeads(log: string, fd: number, inode: number, { size, records }: Heads): void {
  const lastReply = records.findLastIndex((record) => record?.type === "node" && record.kind === "reply");
  const shapes = new Map<string, number>();
  const shapeOf = (fields: string[]): number => shapes.getOrInsert(fields.join(), shapes.size);
  const lineOf = (value: unknown): Buffer => Buffer.from(`${asciiJson(value)}\n`, "latin1");
  const lines: Buffer[] = [];
  for (let start = 0; start < records.length; start += RECORDS_A_LINE) {
    const rows = records
      .slice(start, start + RECORDS_A_LINE)
      .map((record, index) =>
        record?.type === "partial" && start + index < lastReply ? SPENT_PARTIAL : packed(record, shapeOf),
      );
    lines.push(lineOf(rows));
  }
  const first = {
    stamp: stampOf(fd, inode, size),
    size,
    count: records.length,
    shapes: Array.from(shapes.keys(), (fields) => fields.split(",")),
  };
  replaceCache(`${log}.heads`, Buffer.concat([lineOf(first), ...lines]));
}

export function removeHeads(log: string): void {
  rmSync(`${log}.heads`, { force: true });
}
