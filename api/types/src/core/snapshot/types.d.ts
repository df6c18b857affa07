import * as v from "valibot";
/** The SHA-256 of an object's bytes, in hexadecimal. */
export type Hash = string;
/** What is at a path. `mode` holds the permission bits. */
export declare const Entry: v.VariantSchema<
  "kind",
  [
    v.ObjectSchema<
      {
        readonly kind: v.LiteralSchema<"file", undefined>;
        readonly hash: v.StringSchema<undefined>;
        readonly mode: v.NumberSchema<undefined>;
        readonly size: v.NumberSchema<undefined>;
      },
      undefined
    >,
    v.ObjectSchema<
      {
        readonly kind: v.LiteralSchema<"link", undefined>;
        readonly target: v.StringSchema<undefined>;
      },
      undefined
    >,
    v.ObjectSchema<
      {
        readonly kind: v.LiteralSchema<"folder", undefined>;
        readonly mode: v.NumberSchema<undefined>;
      },
      undefined
    >,
    v.ObjectSchema<
      {
        readonly kind: v.LiteralSchema<"absent", undefined>;
      },
      undefined
    >,
    v.ObjectSchema<
      {
        readonly kind: v.LiteralSchema<"uncaptured", undefined>;
        readonly reason: v.PicklistSchema<["ignored", "large", "unreadable", "special"], undefined>;
        readonly size: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
        readonly mtime: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
      },
      undefined
    >,
  ],
  undefined
>;
export type Entry = v.InferOutput<typeof Entry>;
export type FileEntry = Extract<
  Entry,
  {
    kind: "file";
  }
>;
export type UncapturedEntry = Extract<
  Entry,
  {
    kind: "uncaptured";
  }
>;
/** `path` is relative to the tracked folder, with "/" between names, or absolute if it lies outside. */
export declare const FileChange: v.ObjectSchema<
  {
    readonly path: v.StringSchema<undefined>;
    readonly before: v.VariantSchema<
      "kind",
      [
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"file", undefined>;
            readonly hash: v.StringSchema<undefined>;
            readonly mode: v.NumberSchema<undefined>;
            readonly size: v.NumberSchema<undefined>;
          },
          undefined
        >,
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"link", undefined>;
            readonly target: v.StringSchema<undefined>;
          },
          undefined
        >,
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"folder", undefined>;
            readonly mode: v.NumberSchema<undefined>;
          },
          undefined
        >,
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"absent", undefined>;
          },
          undefined
        >,
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"uncaptured", undefined>;
            readonly reason: v.PicklistSchema<["ignored", "large", "unreadable", "special"], undefined>;
            readonly size: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
            readonly mtime: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
          },
          undefined
        >,
      ],
      undefined
    >;
    readonly after: v.VariantSchema<
      "kind",
      [
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"file", undefined>;
            readonly hash: v.StringSchema<undefined>;
            readonly mode: v.NumberSchema<undefined>;
            readonly size: v.NumberSchema<undefined>;
          },
          undefined
        >,
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"link", undefined>;
            readonly target: v.StringSchema<undefined>;
          },
          undefined
        >,
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"folder", undefined>;
            readonly mode: v.NumberSchema<undefined>;
          },
          undefined
        >,
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"absent", undefined>;
          },
          undefined
        >,
        v.ObjectSchema<
          {
            readonly kind: v.LiteralSchema<"uncaptured", undefined>;
            readonly reason: v.PicklistSchema<["ignored", "large", "unreadable", "special"], undefined>;
            readonly size: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
            readonly mtime: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
          },
          undefined
        >,
      ],
      undefined
    >;
  },
  undefined
>;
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
export declare const Applied: v.ObjectSchema<
  {
    readonly id: v.StringSchema<undefined>;
    /** The caller's own text, which tells it after a crash what the changes were for. */
    readonly note: v.StringSchema<undefined>;
    readonly written: v.ArraySchema<
      v.ObjectSchema<
        {
          readonly path: v.StringSchema<undefined>;
          readonly before: v.VariantSchema<
            "kind",
            [
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"file", undefined>;
                  readonly hash: v.StringSchema<undefined>;
                  readonly mode: v.NumberSchema<undefined>;
                  readonly size: v.NumberSchema<undefined>;
                },
                undefined
              >,
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"link", undefined>;
                  readonly target: v.StringSchema<undefined>;
                },
                undefined
              >,
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"folder", undefined>;
                  readonly mode: v.NumberSchema<undefined>;
                },
                undefined
              >,
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"absent", undefined>;
                },
                undefined
              >,
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"uncaptured", undefined>;
                  readonly reason: v.PicklistSchema<["ignored", "large", "unreadable", "special"], undefined>;
                  readonly size: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
                  readonly mtime: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
                },
                undefined
              >,
            ],
            undefined
          >;
          readonly after: v.VariantSchema<
            "kind",
            [
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"file", undefined>;
                  readonly hash: v.StringSchema<undefined>;
                  readonly mode: v.NumberSchema<undefined>;
                  readonly size: v.NumberSchema<undefined>;
                },
                undefined
              >,
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"link", undefined>;
                  readonly target: v.StringSchema<undefined>;
                },
                undefined
              >,
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"folder", undefined>;
                  readonly mode: v.NumberSchema<undefined>;
                },
                undefined
              >,
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"absent", undefined>;
                },
                undefined
              >,
              v.ObjectSchema<
                {
                  readonly kind: v.LiteralSchema<"uncaptured", undefined>;
                  readonly reason: v.PicklistSchema<["ignored", "large", "unreadable", "special"], undefined>;
                  readonly size: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
                  readonly mtime: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
                },
                undefined
              >,
            ],
            undefined
          >;
        },
        undefined
      >,
      undefined
    >;
    /** "changed": the path was no longer as `before` says. "not-empty": a folder holds something that must stay. */
    readonly skipped: v.ArraySchema<
      v.ObjectSchema<
        {
          readonly path: v.StringSchema<undefined>;
          readonly reason: v.PicklistSchema<["changed", "not-empty", "failed"], undefined>;
          readonly message: v.StringSchema<undefined>;
        },
        undefined
      >,
      undefined
    >;
  },
  undefined
>;
export type Applied = v.InferOutput<typeof Applied>;
/** With "conflict" the stored result holds conflict markers. Binary and huge files are "unmergeable". */
export type Merged =
  | {
      kind: "clean" | "conflict";
      hash: Hash;
      size: number;
    }
  | {
      kind: "unmergeable";
    };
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
