import * as v from "valibot";
import { textBlock } from "./content.ts";
import { NODE_BODIES, NODE_HEADS, type NodeBody, type NodeKind, type SessionNode } from "./nodes.ts";
import { type LogRecord, PLAIN_RECORDS } from "./records.ts";

// One JSON object a line. A node's line starts with its type and ends with its body, so that the head can be parsed
// alone: quotes inside strings are escaped, which makes the first `,"body":` on the line the real one.

const NEWLINE = 0x0a;
const NODE_START = Buffer.from('{"type":"node"');
const BODY_KEY = Buffer.from(',"body":');
const DAMAGED = "[This part of the log is damaged.]";

/** What stands in for a body that cannot be read, so that the rest of the session stays usable. */
const DAMAGED_BODIES: { [K in NodeKind]: NodeBody<K> } = {
  setup: { system: "", tools: [] },
  prompt: { text: DAMAGED, content: [textBlock(DAMAGED)] },
  reply: { content: [textBlock(DAMAGED)] },
  result: { content: [textBlock(DAMAGED)] },
  note: { text: DAMAGED },
  compaction: { replacement: [{ role: "user", content: [textBlock(DAMAGED)] }] },
  omit: {},
  data: { value: undefined },
};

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

class LazyBody {
  readonly #kind: NodeKind;
  #source: { log: Buffer; start: number; end: number } | { body: NodeBody };

  constructor(kind: NodeKind, log: Buffer, start: number, end: number) {
    this.#kind = kind;
    this.#source = { log, start, end };
  }

  get unreadBytes(): number | undefined {
    return "log" in this.#source ? this.#source.end - this.#source.start : undefined;
  }

  get body(): NodeBody {
    if ("log" in this.#source) {
      const { log, start, end } = this.#source;
      const text = log.toString("utf8", start, log.lastIndexOf("}", end));
      const parsed = v.safeParse(NODE_BODIES[this.#kind], parseJson(text));
      this.#source = { body: parsed.success ? parsed.output : DAMAGED_BODIES[this.#kind] };
    }
    return this.#source.body;
  }
}

/** The size of a node's body in the log, for as long as it has not been parsed. */
export function unreadBytes(node: SessionNode): number | undefined {
  return node instanceof LazyBody ? node.unreadBytes : undefined;
}

function decodeLine(log: Buffer, start: number, end: number): LogRecord | undefined {
  const isNode = end - start > NODE_START.length && NODE_START.compare(log, start, start + NODE_START.length) === 0;
  if (!isNode) return parseTagged(log.toString("utf8", start, end).trim(), "type", RECORDS);
  const split = log.indexOf(BODY_KEY, start);
  const head = split > 0 && split < end && parseTagged(`${log.toString("utf8", start, split)}}`, "kind", HEADS);
  if (!head) return undefined;
  // The body is parsed with the schema of this head's kind, which the types cannot follow.
  return Object.assign(new LazyBody(head.kind, log, split + BODY_KEY.length, end), head) as SessionNode;
}

/** Each whole line's record, in order; undefined for a line that is damaged. */
export function* decodeLog(log: Buffer): Generator<LogRecord | undefined> {
  for (let start = 0, end = log.indexOf(NEWLINE); end >= 0; start = end + 1, end = log.indexOf(NEWLINE, start)) {
    yield decodeLine(log, start, end);
  }
}

/** The log up to its last whole line. A last line that lacks only its line end is whole. */
export function withoutTornTail(log: Buffer): Buffer {
  const end = log.lastIndexOf(NEWLINE) + 1;
  if (end === log.length) return log;
  const whole = parseJson(log.toString("utf8", end)) !== undefined;
  return whole ? Buffer.concat([log, Buffer.of(NEWLINE)]) : log.subarray(0, end);
}
