import * as v from "valibot";

/** The SHA-256 of an object's bytes, in hexadecimal. */
export type Hash = string;

/** What is at a path. `mode` holds the permission bits. */
export const Entry = v.variant("kind", [
  v.object({ kind: v.literal("file"), hash: v.string(), mode: v.number(), size: v.number() }),
  v.object({ kind: v.literal("link"), target: v.string() }),
  v.object({ kind: v.literal("folder"), mode: v.number() }),
  v.object({ kind: v.literal("absent") }),
  /** Unknown, which is never the same as absent: such a path is neither written nor deleted. */
  v.object({
    kind: v.literal("uncaptured"),
    reason: v.picklist(["ignored", "large", "unreadable", "special"]),
    size: v.optional(v.number()),
    mtime: v.optional(v.number()),
  }),
]);
export type Entry = v.InferOutput<typeof Entry>;
export type FileEntry = Extract<Entry, { kind: "file" }>;
export type UncapturedEntry = Extract<Entry, { kind: "uncaptured" }>;

/** `path` is relative to the tracked folder, with "/" between names, or absolute if it lies outside. */
export const FileChange = v.object({ path: v.string(), before: Entry, after: Entry });
export type FileChange = v.InferOutput<typeof FileChange>;

export interface Snapshot {
  root: Hash;
  /** The commit that git had checked out, if the folder is in a repository. */
  gitHead: string | undefined;
}

export interface SnapshotRules {
  /** Patterns in .gitignore syntax. What matches is not captured, unless a file tool touches it. */
  exclude: string[];
  maxFileBytes: number;
  /** The limit for files that git ignores, such as `.env`. */
  maxIgnoredFileBytes: number;
  /** A folder with more files or bytes than this has only its edited files tracked. */
  maxFiles: number;
  maxBytes: number;
  /** A tree with at least this many files is watched on Linux. A smaller one is scanned each time. */
  watchFrom: number;
}

export interface Uncaptured {
  path: string;
  reason: UncapturedEntry["reason"];
}

export interface TrackerStatus {
  /** "listing" and "reading" are the two halves of the first snapshot. */
  phase: "listing" | "reading" | "ready" | "failed";
  /** How changes are found. With "edited", only the paths that file tools touch are captured; `fallback` says why. */
  mode: "watch" | "scan" | "edited";
  fallback?: "home" | "huge";
  /** Progress of the first snapshot, in files. */
  done: number;
  total: number;
  /** The first 100 paths that are not captured, of `uncapturedCount`. */
  uncaptured: Uncaptured[];
  uncapturedCount: number;
  error?: string;
}

/** The outcome of `Tracker.apply`. */
export const Applied = v.object({
  id: v.string(),
  /** The caller's own text, which tells it after a crash what the changes were for. */
  note: v.string(),
  written: v.array(FileChange),
  /** "changed": the path was no longer as `before` says. "not-empty": a folder holds something that must stay. */
  skipped: v.array(
    v.object({ path: v.string(), reason: v.picklist(["changed", "not-empty", "failed"]), message: v.string() }),
  ),
});
export type Applied = v.InferOutput<typeof Applied>;

/** With "conflict" the stored result holds conflict markers. Binary and huge files are "unmergeable". */
export type Merged = { kind: "clean" | "conflict"; hash: Hash; size: number } | { kind: "unmergeable" };

export interface MergeLabels {
  ours: string;
  theirs: string;
}

/** Objects to keep: whole snapshots, and single objects. */
export interface Needed {
  roots: Iterable<Hash>;
  blobs: Iterable<Hash>;
}

export interface SweepResult {
  /** Bytes on disk; an estimate in a dry run. */
  freed: number;
  /** Another process has the store open, so some space stays in use until a later sweep. */
  deferred: boolean;
}

export interface LineDiff {
  /** As in a unified diff, in latin1: a character for each byte, so any encoding comes out intact. */
  hunks: string;
  added: number;
  removed: number;
}
