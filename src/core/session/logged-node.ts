import * as v from "valibot";
import { textBlock } from "./content.ts";
import { type NodeLine, parseJson } from "./log-format.ts";
import type { LogSlices } from "./log-slices.ts";
import { NODE_BODIES, type NodeBody, type NodeKind, type SessionNode } from "./nodes.ts";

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

/** A node without the names of its fields, which it shares with all others of its shape. */
export type NodeRow = [shape: number, bodyStart: number, bodyEnd: number, ...values: unknown[]];

/** A node whose body stays in the log until it is asked for. */
class LoggedNode {
  [field: string]: unknown;
  declare readonly kind: NodeKind;
  readonly #log: LogSlices;
  readonly #start: number;
  readonly #end: number;
  #body: NodeBody | undefined;

  constructor(log: LogSlices, start: number, end: number, body: NodeBody | undefined) {
    this.#log = log;
    this.#start = start;
    this.#end = end;
    this.#body = body;
  }

  get unreadBytes(): number | undefined {
    return this.#body ? undefined : this.#end - this.#start;
  }

  get body(): NodeBody {
    if (!this.#body) {
      const text = this.#log.read(this.#start, this.#end);
      const parsed = v.safeParse(NODE_BODIES[this.kind], parseJson(text.slice(0, text.lastIndexOf("}"))));
      this.#body = parsed.success ? parsed.output : DAMAGED_BODIES[this.kind];
    }
    return this.#body;
  }

  row(shape: number): NodeRow {
    return [shape, this.#start, this.#end, ...Object.values(this)];
  }

  release(): void {
    this.#body = undefined;
  }
}

/** The body is parsed with the schema of its head's kind, which the types cannot follow. */
function typed(node: Pick<LoggedNode, "kind" | "body">): SessionNode {
  return node as SessionNode;
}

/** `body` is for a node that has only just been logged. */
export function loggedNode(log: LogSlices, line: NodeLine, body?: NodeBody): SessionNode {
  return typed(Object.assign(new LoggedNode(log, line.start, line.end, body), line.head));
}

/** A logged node as a row, and any other record as it is. `shapeOf` numbers each list of fields. */
export function packed<Other>(record: Other, shapeOf: (fields: string[]) => number): NodeRow | Other {
  return record instanceof LoggedNode ? record.row(shapeOf(Object.keys(record))) : record;
}

export function nodeOfRow(log: LogSlices, shapes: readonly string[][], row: NodeRow): SessionNode {
  const node = new LoggedNode(log, row[1], row[2], undefined);
  let column = 3;
  for (const field of shapes[row[0]] ?? []) node[field] = row[column++];
  return typed(node);
}

/** The size of a node's body in the log, for as long as it is not in memory. */
export function unreadBytes(node: SessionNode): number | undefined {
  return node instanceof LoggedNode ? node.unreadBytes : undefined;
}

/** Frees the memory of a node's body, which is read from the log again if it is wanted. */
export function releaseBody(node: SessionNode): void {
  if (node instanceof LoggedNode) node.release();
}
