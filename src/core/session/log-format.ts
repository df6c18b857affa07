import * as v from "valibot";
import { NODE_HEADS, type NodeHead, type SessionNode } from "./nodes.ts";
import { type LogRecord, PLAIN_RECORDS, type PlainRecord } from "./records.ts";

// One JSON object a line. A node's line starts with its type and ends with its body, so that the head can be parsed
// alone: quotes inside strings are escaped, which makes the first `,"body":` on the line the real one.

const NEWLINE = 0x0a;
const NODE_START = Buffer.from('{"type":"node"');
const BODY_KEY = Buffer.from(',"body":');

/** A node's head, and where in the log its body is. */
export interface NodeLine {
  type: "line";
  head: NodeHead;
  start: number;
  end: number;
}

/** Null for a line that is damaged. */
type LogLine = PlainRecord | NodeLine | null;

const HEADS = new Map(Object.entries(NODE_HEADS));
const RECORDS = new Map(Object.entries(PLAIN_RECORDS));

export function encodeRecord(record: LogRecord): string {
  if (record.type !== "node") return `${JSON.stringify(record)}\n`;
  const { type, body, ...head } = record;
  return `${JSON.stringify({ type, ...head, body })}\n`;
}

/** The value of some JSON, or undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Parses `text` with the schema that its `field` names. */
function parseTagged<S extends v.GenericSchema>(
  text: string,
  field: string,
  schemas: ReadonlyMap<unknown, S>,
): v.InferOutput<S> | undefined {
  const value = parseJson(text);
  const schema = typeof value === "object" && value !== null && schemas.get(Reflect.get(value, field));
  const parsed = schema ? v.safeParse(schema, value) : undefined;
  return parsed?.success ? parsed.output : undefined;
}

function decodeLine(log: Buffer, start: number, end: number, offset: number): LogLine {
  const isNode = end - start > NODE_START.length && NODE_START.compare(log, start, start + NODE_START.length) === 0;
  if (!isNode) return parseTagged(log.toString("utf8", start, end).trim(), "type", RECORDS) ?? null;
  const split = log.indexOf(BODY_KEY, start);
  const head = split > 0 && split < end && parseTagged(`${log.toString("utf8", start, split)}}`, "kind", HEADS);
  return head ? { type: "line", head, start: offset + split + BODY_KEY.length, end: offset + end } : null;
}

/** The whole lines of the part of a log that starts at `offset`. */
export function decodeLog(log: Buffer, offset: number): LogLine[] {
  const lines: LogLine[] = [];
  for (let start = 0, end = log.indexOf(NEWLINE); end >= 0; start = end + 1, end = log.indexOf(NEWLINE, start)) {
    lines.push(decodeLine(log, start, end, offset));
  }
  return lines;
}

/** What `decodeLog` would give for a node whose encoded `line` stands at `offset`. */
export function nodeLine({ body, ...head }: SessionNode, line: Buffer, offset: number): NodeLine {
  const start = offset + line.indexOf(BODY_KEY) + BODY_KEY.length;
  return { type: "line", head, start, end: offset + line.length - 1 };
}

/** The log up to its last whole line. A last line that lacks only its line end is whole. */
export function withoutTornTail(log: Buffer): Buffer {
  const end = log.lastIndexOf(NEWLINE) + 1;
  if (end === log.length) return log;
  const whole = parseJson(log.toString("utf8", end)) !== undefined;
  return whole ? Buffer.concat([log, Buffer.of(NEWLINE)]) : log.subarray(0, end);
}
