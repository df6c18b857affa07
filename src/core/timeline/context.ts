import { untilAborted } from "../abort.ts";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { ChangeSet } from "../session/file-records.ts";
import type { Session } from "../session/session.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Tracker } from "../snapshot/tracker.ts";
import type { Snapshot, SnapshotRules } from "../snapshot/types.ts";
import type { BranchFolderSpec } from "../workspace/branch-folder.ts";
import { Activity } from "./activity.ts";
import { hasChanges } from "./change-set.ts";
import { Ledger } from "./ledger.ts";
import { RunningSteps } from "./running.ts";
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
export class TimelineContext {
  readonly options: TimelineOptions;
  readonly session: Session;
  readonly store: ObjectStore;
  readonly ledger: Ledger;

  constructor(options: TimelineOptions) {
    this.options = options;
    this.session = options.session;
    this.store = options.store;
    this.ledger = new Ledger(options.session, options.store);
  }

  /** Asking for it starts the folder's first snapshot. It changes when the session moves to another folder. */
  get tracker(): Tracker {
    return this.store.track(this.session.workspace, this.options.rules);
  }

  get activity(): Activity {
    return new Activity(this.options.dataDir, this.session.workspace);
  }

  get running(): RunningSteps {
    return new RunningSteps(this.options.dataDir, this.session.workspace);
  }

  /** The whole folder now, or undefined where only edited files are tracked. */
  async capture(signal?: AbortSignal): Promise<Snapshot | undefined> {
    const { tracker } = this;
    const snapshot = await (signal ? untilAborted(tracker.capture(), signal) : tracker.capture());
    return tracker.status.mode === "edited" ? undefined : snapshot;
  }

  requireIdle(): void {
    if (this.options.isBusy?.()) {
      throw new UserError(
        t("The agent is still at work in this session.", "该会话中的智能体仍在工作。"),
        t("Wait for it, or interrupt it with Esc.", "请等待其完成，或按 Esc 中断。"),
      );
    }
  }

  /** Tells the other sessions in the folder that these changes are this session's. */
  announce(id: string, changes: ChangeSet, unsure?: ChangeSet): void {
    if (!hasChanges(changes)) return;
    this.activity.post({ id, at: Date.now(), session: this.session.id, family: this.ledger.family, changes, unsure });
  }
}
