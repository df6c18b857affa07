import type { ChangeSet, FileRecord } from "../session/file-records.ts";
import { newNodeId } from "../session/ids.ts";
import type { ShelvedList } from "../session/shelved-list.ts";
import type { SessionState } from "../session/state.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { FileChange } from "../snapshot/types.ts";
import { hasChanges, hashesOf, unpackChanges } from "./change-set.ts";
import type { Doubt } from "./types.ts";

/** A change with the record that made it. */
export interface OwnChange extends FileChange {
  by: string;
  doubt: Doubt | undefined;
  /** It is not taken back unasked. */
  unsure?: boolean;
}

/** For each path, the changes to it, oldest first. */
export type Chains = Map<string, OwnChange[]>;

/**
 * An index over a session's file records. A position counts the records before some moment, so taking the files
 * back to any moment, on any path of the conversation, is reverting what was logged from its position on.
 */
export class Ledger {
  readonly #session: SessionState;
  readonly #store: ObjectStore;
  readonly #positions = new Map<string, number>();
  readonly #ends = new Map<string, FileRecord<"stepEnd">>();
  readonly #snapshots = new Map<string, FileRecord<"snapshot">>();
  readonly #moves: FileRecord<"move">[] = [];
  /** The maps hold the records from `#shelved` up to `#indexed`. Moves are few, and are all kept. */
  #shelved = 0;
  #indexed = 0;
  #firstId: string | undefined;

  constructor(session: SessionState, store: ObjectStore) {
    this.#session = session;
    this.#store = store;
  }

  get records(): ShelvedList<FileRecord> {
    return this.#session.fileRecords;
  }

  get moves(): readonly FileRecord<"move">[] {
    this.#index();
    return this.#moves;
  }

  /** Shared by all the branches of one session. */
  get family(): string {
    this.#index();
    return this.#firstId ?? this.#session.id;
  }

  newId(): string {
    const id = newNodeId(this.#session);
    return this.positionOf(id) !== undefined ? this.newId() : id;
  }

  positionOf(id: string): number | undefined {
    this.#index(id);
    return this.#positions.get(id);
  }

  recordOf(id: string): FileRecord | undefined {
    const position = this.positionOf(id);
    return position === undefined ? undefined : this.records.at(position);
  }

  endOf(stepId: string): FileRecord<"stepEnd"> | undefined {
    this.#index(stepId);
    return this.#ends.get(stepId);
  }

  snapshotOf(checkpointId: string): FileRecord<"snapshot"> | undefined {
    this.#index(checkpointId);
    return this.#snapshots.get(checkpointId);
  }

  /** The id of the first record from `position` on that has one. */
  idAt(position: number): string | undefined {
    return this.records.slice(position).find((record) => "id" in record)?.id;
  }

  /** This session's own steps that have no end yet. */
  openSteps(): FileRecord<"step">[] {
    const own = this.records.slice(this.#session.inheritedFileRecords);
    return own.flatMap((record) => (record.type === "step" && !this.endOf(record.id) ? [record] : []));
  }

  /** Whether the last thing logged is the start of a move. If that wrote any file, the journal knows. */
  get endsInMove(): boolean {
    return this.records.findLast(({ type }) => type !== "snapshot" && type !== "stepEnd")?.type === "moving";
  }

  changeSetOf(record: FileRecord | undefined): ChangeSet | undefined {
    if (record?.type === "step") return this.endOf(record.id)?.changes;
    return record?.type === "move" ? record.changes : undefined;
  }

  async changesOf(record: FileRecord | undefined): Promise<readonly FileChange[]> {
    const set = this.changeSetOf(record);
    return hasChanges(set) ? unpackChanges(this.#store, set) : [];
  }

  /** Every change logged between two positions, oldest first. */
  async changesBetween(from: number, to = this.records.length): Promise<FileChange[]> {
    const records = this.records.slice(from, to).filter((record) => hasChanges(this.changeSetOf(record)));
    return (await Promise.all(records.map((record) => this.changesOf(record)))).flat();
  }

  /** The changes of some records, passing over the lists that have expired from the store. */
  async storedChanges(records: readonly FileRecord[]): Promise<FileChange[]> {
    const lists: (readonly FileChange[])[] = [];
    for (const record of records) {
      const set = this.changeSetOf(record);
      if (Array.isArray(set)) lists.push(set);
      else if (set && (await this.#store.has(set.blob))) lists.push(await this.changesOf(record));
    }
    return lists.flat();
  }

  /** The changes that stand between a position and now. Those that a later move took back cancel out with it. */
  async chainsSince(position: number): Promise<Chains> {
    const chains: Chains = new Map();
    const cancelledFrom = new Map<string, number>();
    for (let index = this.records.length - 1; index >= position; index--) {
      const record = this.records.at(index);
      if (record?.type !== "step" && record?.type !== "move") continue;
      const back = record.type === "move" && record.to && index > position ? this.positionOf(record.to) : undefined;
      const doubt = record.type === "step" ? this.doubtOf(record) : undefined;
      const disputed = await unpackChanges(this.#store, this.endOf(record.id)?.unsure ?? []);
      const unsure = new Set(disputed.map(({ path }) => path));
      for (const change of (await this.changesOf(record)).toReversed()) {
        if (index >= (cancelledFrom.get(change.path) ?? Infinity)) continue;
        if (back !== undefined && back >= position) cancelledFrom.set(change.path, back);
        else addToChain(chains, { ...change, by: record.id, ...doubtAbout(doubt, unsure.has(change.path)) });
      }
    }
    for (const chain of chains.values()) chain.reverse();
    followOnlyCopies(chains);
    return chains;
  }

  doubtOf(step: FileRecord<"step">): Doubt | undefined {
    return step.background ?? this.endOf(step.id)?.doubt;
  }

  /** Brings the maps up to date, and makes sure that they reach back to the record `wanted`, if there is one. */
  #index(wanted?: string): void {
    const { records } = this;
    for (const record of records.slice(this.#indexed)) {
      if (record.type === "move") this.#moves.push(record);
      if (this.#indexed === 0 && "id" in record) this.#firstId = record.id;
      this.#add(record, this.#indexed++);
    }
    if (this.#shelved !== records.shelved) this.#indexFrom(records.shelved);
    if (wanted === undefined || this.#positions.has(wanted) || !this.#session.isShelved(wanted)) return;
    this.#indexFrom(0);
  }

  #indexFrom(position: number): void {
    for (const map of [this.#positions, this.#ends, this.#snapshots]) map.clear();
    for (const [index, record] of this.records.slice(position, this.#indexed).entries()) {
      this.#add(record, position + index);
    }
    this.#shelved = position;
  }

  #add(record: FileRecord, position: number): void {
    if ("id" in record) this.#positions.set(record.id, position);
    if (record.type === "stepEnd") this.#ends.set(record.of, record);
    else if (record.type === "snapshot") this.#snapshots.set(record.of, record);
  }
}

/** Some doubts are about a whole step, and some only about the changes that it lists. */
function doubtAbout(doubt: Doubt | undefined, listed: boolean): Pick<OwnChange, "doubt" | "unsure"> {
  const ofWholeStep = doubt !== "overlap" && doubt !== "movedIn";
  return { doubt: listed || ofWholeStep ? doubt : undefined, unsure: listed || doubt === "idle" };
}

/** A file that was moved in may since have been renamed, and is the only copy under its new name too. */
function followOnlyCopies(chains: Chains): void {
  const gone = [...chains.values()].filter(
    (chain) => chain.at(-1)?.after.kind === "absent" && chain.some(({ doubt }) => doubt === "movedIn"),
  );
  const hashes = new Set(hashesOf(gone.flat().map(({ after }) => after)));
  for (const [first] of chains.values()) {
    if (first?.after.kind === "file" && hashes.has(first.after.hash)) Object.assign(first, doubtAbout("movedIn", true));
  }
}

export function addToChain(chains: Chains, change: OwnChange): void {
  chains.getOrInsert(change.path, []).push(change);
}
