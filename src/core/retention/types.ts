/** A session whose file snapshots are still kept. */
export interface StoredSession {
  readonly id: string;
  readonly project: string;
  readonly name: string;
  /** When it was last used, in milliseconds since 1970. */
  readonly lastUsed: number;
  /** The disk space that only this session and older ones need. */
  readonly bytes: number;
  /** It is kept whatever the votes: it is pinned or open, or has a branch folder with unmerged work. */
  readonly protected: boolean;
}

export interface Inventory {
  readonly now: number;
  /** Of all projects, most recently used first. */
  readonly sessions: readonly StoredSession[];
  /** The user's settings `cleanupPeriodDays` and `retention.maxSizeMb`. */
  readonly limits: { readonly days: number; readonly maxSizeMb: number };
}

export interface Vote {
  /** A session's id. */
  session: string;
  vote: "keep" | "drop";
  /** Shown by `timeloom gc`. */
  reason: string;
}

/** Dropping a session releases its file snapshots and archives its conversation. One "keep" outweighs any "drop". */
export interface RetentionPolicy {
  name: string;
  review(inventory: Inventory): readonly Vote[] | Promise<readonly Vote[]>;
}
