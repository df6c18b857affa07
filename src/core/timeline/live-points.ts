import type { FileRecord } from "../session/file-records.ts";
import type { SessionNode } from "../session/nodes.ts";
import type { TimelineContext } from "./context.ts";
import { pointsOn } from "./points.ts";
import type { MarkPoint, PromptPoint } from "./types.ts";

/** The points of the live path. As a session goes on, only those from its newest prompt on are made again. */
export class LivePoints {
  readonly #context: TimelineContext;
  #list: readonly (PromptPoint | MarkPoint)[] = [];
  /** What the list was made from. The live path is one array until the head moves elsewhere. */
  #source: { path: readonly SessionNode[]; nodes: number; records: number } | undefined;

  constructor(context: TimelineContext) {
    this.#context = context;
  }

  /** It is the same array until the session changes. */
  get list(): readonly (PromptPoint | MarkPoint)[] {
    const { session, ledger } = this.#context;
    const path = session.path();
    const source = this.#source?.path === path ? this.#source : undefined;
    if (source?.nodes === path.length && source.records === ledger.records.length) return this.#list;

    const newest = this.#list.findLast((point) => point.kind === "prompt");
    const goesOn =
      source &&
      newest &&
      ledger.positionOf(newest.id) !== undefined &&
      ledger.records.slice(source.records).every((record) => !this.#tellsOfEarlier(record, newest));
    this.#list = goesOn
      ? this.#list.slice(0, this.#list.lastIndexOf(newest)).concat(pointsOn(this.#context, session.head, newest))
      : pointsOn(this.#context, session.head);
    this.#source = { path, nodes: path.length, records: ledger.records.length };
    return this.#list;
  }

  /** A snapshot or a step's end may be logged after later prompts. */
  #tellsOfEarlier(record: FileRecord, prompt: PromptPoint): boolean {
    if (record.type === "move") return true;
    return "of" in record && (this.#context.ledger.positionOf(record.of) ?? 0) < prompt.position;
  }
}
