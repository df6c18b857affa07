import type { WorkerSetup } from "../protocol.ts";
import type { Entry, Hash, Snapshot, SnapshotRules, TrackerStatus } from "../types.ts";
import type { Objects } from "./objects.ts";
/** Keeps the live tree of one folder up to date, and makes snapshots from it. */
export declare class TrackedFolder {
  #private;
  constructor(
    setup: WorkerSetup,
    objects: Objects,
    top: string,
    rules: SnapshotRules,
    onStatus: (status: TrackerStatus) => void,
  );
  /** No snapshot is taken until `work`, which writes to the folder, is over. Its failure is reported by its caller. */
  waitFor(work: Promise<unknown>): void;
  capture(): Promise<Snapshot>;
  /** Notes that a path, now as `entry` says, is about to be written or has just been. */
  touch(path: string, entry: Entry): void;
  /** The folder as it is at some time after this call. Callers that are waiting together share one pass. */
  refresh(): Promise<Hash>;
  startAudit(): void;
  /** With `save`, what has been read so far need not be read at the next launch. */
  close(options: { save: boolean }): Promise<void>;
}
