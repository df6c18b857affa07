import type { Entry, FileChange, Hash } from "../snapshot/types.ts";
import type { TimelineContext } from "./context.ts";
import type { Ledger } from "./ledger.ts";
/** A session's files at some moment. */
export interface FileState {
  context: TimelineContext;
  /** Absent if no whole snapshot was taken then. */
  root: Hash | undefined;
  gitHead: string | undefined;
  /** What the steps around that moment tell of single paths. It holds where the snapshot does not reach. */
  known: ReadonlyMap<string, Entry>;
}
interface Anchor {
  root: Hash | undefined;
  git: string | undefined;
  /** The position from which changes have to be laid over the snapshot. */
  from: number;
}
/** The newest whole snapshot that the files at a position follow from. */
export declare function anchorAt(ledger: Ledger, position: number): Anchor;
/** Each path that changed from a position on, as it was before. */
export declare function entriesBefore(ledger: Ledger, position: number): Promise<Map<string, Entry>>;
export declare function stateAt(context: TimelineContext, position: number): Promise<FileState>;
/** The files now. For a branch whose folder was removed, they are those that it had then. */
export declare function presentState(context: TimelineContext, signal?: AbortSignal): Promise<FileState>;
export declare function requireRoot({ root }: FileState): Hash;
/** Every path that differs between two states. Without whole snapshots, these are the paths that steps touched. */
export declare function diffStates(a: FileState, b: FileState, also?: readonly string[]): Promise<FileChange[]>;
