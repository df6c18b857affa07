export type { Entry, FileChange, SnapshotRules, TrackerStatus } from "./types.ts";
