export interface StoredSession {
  readonly id: string;
  readonly name: string;
  /** When it was last used, in milliseconds since 1970. */
  readonly lastUsed: number;
  /** The disk space that its snapshots take, beyond what the sessions before it in the inventory need. */
  readonly bytes: number;
  readonly archived: boolean;
  /** It is pinned or open, and so is kept whatever the votes. So is a branch whose folder has unmerged work. */
  readonly protected: boolean;
}
/** One project's sessions. */
export interface Inventory {
  readonly now: number;
  /** The project's folder. */
  readonly project: string;
  /** The protected ones, then the rest; within each, the most recently used first. */
  readonly sessions: readonly StoredSession[];
  /** That project's settings `cleanupPeriodDays` and `retention.maxSizeMb`. */
  readonly limits: {
    readonly days: number;
    readonly maxSizeMb: number;
  };
}
export interface Vote {
  /** A session's id. */
  session: string;
  vote: "keep" | "drop";
  /** Shown by `timeloom gc`. */
  reason?: string;
}
/** Dropping a session releases its file snapshots and archives its conversation. One "keep" outweighs any "drop". */
export interface RetentionPolicy {
  name: string;
  review(inventory: Inventory): readonly Vote[] | Promise<readonly Vote[]>;
}
