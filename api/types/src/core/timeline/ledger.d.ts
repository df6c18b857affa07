import type { ChangeSet, FileRecord } from "../session/file-records.ts";
import type { SessionState } from "../session/state.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { FileChange } from "../snapshot/types.ts";
import type { Doubt } from "./types.ts";
/** A change with the record that made it. */
export interface OwnChange extends FileChange {
  by: string;
  doubt: Doubt | undefined;
}
/** For each path, the changes to it, oldest first. */
export type Chains = Map<string, OwnChange[]>;
/**
 * An index over a session's file records. A position counts the records before some moment, so taking the files
 * back to any moment, on any path of the conversation, is reverting what was logged from its position on.
 */
export declare class Ledger {
  #private;
  constructor(session: SessionState, store: ObjectStore);
  get records(): readonly FileRecord[];
  get moves(): readonly FileRecord<"move">[];
  /** Shared by all the branches of one session. */
  get family(): string;
  newId(): string;
  positionOf(id: string): number | undefined;
  endOf(stepId: string): FileRecord<"stepEnd"> | undefined;
  snapshotOf(checkpointId: string): FileRecord<"snapshot"> | undefined;
  /** The id of the first record from `position` on that has one. */
  idAt(position: number): string | undefined;
  changeSetOf(record: FileRecord | undefined): ChangeSet | undefined;
  changesOf(record: FileRecord | undefined): Promise<FileChange[]>;
  /** Every change logged between two positions, oldest first. */
  changesBetween(from: number, to?: number): Promise<FileChange[]>;
  /** The changes that stand between a position and now. Those that a later move took back cancel out with it. */
  chainsSince(position: number): Promise<Chains>;
  doubtOf(step: FileRecord<"step">): Doubt | undefined;
}
export declare function addToChain(chains: Chains, change: OwnChange): void;
