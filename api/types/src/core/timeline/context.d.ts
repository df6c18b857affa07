import type { ChangeSet } from "../session/file-records.ts";
import type { Session } from "../session/session.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Tracker } from "../snapshot/tracker.ts";
import type { Snapshot, SnapshotRules } from "../snapshot/types.ts";
import type { BranchFolderSpec } from "../workspace/branch-folder.ts";
import { Activity } from "./activity.ts";
import { Ledger } from "./ledger.ts";
import type { TimelineHooks } from "./types.ts";
export interface TimelineOptions {
  session: Session;
  store: ObjectStore;
  /** The project's data folder. */
  dataDir: string;
  rules?: Partial<SnapshotRules>;
  hooks?: TimelineHooks;
  /** Whether the agent is at work, in which case no move may run. */
  isBusy?(): boolean;
  /** How a branch's own folder gets what snapshots leave out. */
  branchSetup?(): Pick<BranchFolderSpec, "copy" | "setup">;
}
/** What the parts of one session's timeline share. */
export declare class TimelineContext {
  readonly options: TimelineOptions;
  readonly session: Session;
  readonly store: ObjectStore;
  readonly ledger: Ledger;
  constructor(options: TimelineOptions);
  /** Asking for it starts the folder's first snapshot. It changes when the session moves to another folder. */
  get tracker(): Tracker;
  get activity(): Activity;
  /** The whole folder now, or undefined where only edited files are tracked. */
  capture(signal?: AbortSignal): Promise<Snapshot | undefined>;
  requireIdle(): void;
  /** Tells the other sessions in the folder that these changes are this session's. */
  announce(
    id: string,
    changes: ChangeSet,
    {
      timed,
    }?: {
      timed?: boolean | undefined;
    },
  ): void;
}
