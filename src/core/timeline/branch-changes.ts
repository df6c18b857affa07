import type { FileRecord } from "../session/file-records.ts";
import type { FileChange } from "../snapshot/types.ts";
import { differs, joinChanges } from "./change-set.ts";
import type { TimelineContext } from "./context.ts";
import { statOf, totalOf } from "./diffs.ts";
import type { DiffStat } from "./types.ts";

/** What a session's own steps, merges and rewinds add up to. Lists of changes that have expired are left out. */
export class BranchChanges {
  readonly #context: TimelineContext;
  readonly #net = new Map<string, FileChange>();
  /** The session tree asks after every step, so each record is added once. */
  #position: number;
  #total: Promise<DiffStat> = Promise.resolve(totalOf([]));

  constructor(context: TimelineContext) {
    this.#context = context;
    this.#position = context.session.inheritedFileRecords;
  }

  total(): Promise<DiffStat> {
    const next = (known?: DiffStat): Promise<DiffStat> => this.#catchUp(known);
    if (this.#position < this.#context.ledger.records.length) this.#total = this.#total.then(next, () => next());
    return this.#total;
  }

  /** `known` is the total so far, unless counting it failed. */
  async #catchUp(known: DiffStat | undefined): Promise<DiffStat> {
    const { ledger } = this.#context;
    const records = ledger.records.slice(this.#position);
    const changes = await ledger.storedChanges(records.flatMap((record) => this.#makerOf(record) ?? []));
    this.#position += records.length;
    if (known && changes.length === 0) return known;
    for (const change of changes) {
      const net = joinChanges(this.#net.get(change.path), change);
      if (differs(net)) this.#net.set(net.path, net);
      else this.#net.delete(net.path);
    }
    return statOf(this.#context, [...this.#net.values()]);
  }

  /** The step or move whose changes this record makes known. */
  #makerOf(record: FileRecord): FileRecord | undefined {
    // A fork and a return only put right what was never this branch's.
    if (record.type === "move") return record.kind === "fork" || record.kind === "return" ? undefined : record;
    return record.type === "stepEnd" ? this.#context.ledger.recordOf(record.of) : undefined;
  }
}
