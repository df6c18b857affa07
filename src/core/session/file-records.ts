import * as v from "valibot";
import { Entry, FileChange } from "../snapshot/types.ts";

// What the timeline logs about files. The session keeps these records in order and reads only `head`.

const NodeRef = v.nullable(v.string());
const named = { id: v.string(), at: v.number() };
/** A whole snapshot, and the commit that git had checked out. */
const snapshot = { root: v.optional(v.string()), git: v.optional(v.string()) };

/** A few changes stand in the record. A longer list is an object in the store, so that the log stays small. */
export const ChangeSet = v.union([v.array(FileChange), v.object({ blob: v.string(), files: v.number() })]);
export type ChangeSet = v.InferOutput<typeof ChangeSet>;

const Move = v.object({
  type: v.literal("move"),
  ...named,
  kind: v.picklist(["rewind", "undo", "redo", "merge", "return", "fork"]),
  title: v.string(),
  /** Absent if the conversation stayed as it was. */
  head: v.optional(v.object({ before: NodeRef, after: NodeRef })),
  /** Whether it set out to move files, even if none differed. */
  code: v.boolean(),
  changes: ChangeSet,
  /** The record that the files went back to just before. For these paths, all that lies between is cancelled. */
  to: v.optional(v.string()),
  /** The move that this one takes back. */
  redoes: v.optional(v.string()),
  /** `taken` leads from the merge base to the branch's files. `root` is the branch's snapshot, if all was taken. */
  merge: v.optional(v.object({ session: v.string(), taken: ChangeSet, root: v.optional(v.string()) })),
  /** The folder that the session worked in until this move gave it one of its own. */
  formerFolder: v.optional(v.string()),
  /** The files after the move. */
  ...snapshot,
});

export const FILE_RECORDS = {
  /** A prompt's place among the file records. Its id is that of the prompt's node. */
  checkpoint: v.object({ type: v.literal("checkpoint"), ...named }),
  /** The whole workspace as it was at a checkpoint. It is logged when it is ready, which may be later. */
  snapshot: v.object({ type: v.literal("snapshot"), of: v.string(), ...snapshot, error: v.optional(v.string()) }),
  /** Without a label, it holds the files of a branch folder that was then removed. */
  bookmark: v.object({
    type: v.literal("bookmark"),
    ...named,
    node: NodeRef,
    label: v.optional(v.string()),
    ...snapshot,
  }),
  /** Logged before a tool runs, with the whole workspace or with the entries of the paths that it will write. */
  step: v.object({
    type: v.literal("step"),
    ...named,
    node: NodeRef,
    toolUseId: v.optional(v.string()),
    tool: v.string(),
    title: v.string(),
    ...snapshot,
    entries: v.optional(v.array(v.tuple([v.string(), Entry]))),
    /** It is a stretch of time in which a background command ran, during a turn or between turns. */
    background: v.optional(v.picklist(["background", "idle"])),
  }),
  /** Without `changes`, what the step changed is unknown. */
  stepEnd: v.object({
    type: v.literal("stepEnd"),
    of: v.string(),
    at: v.number(),
    root: v.optional(v.string()),
    changes: v.optional(ChangeSet),
    /** Those of its changes that are not taken back unasked. `doubt` says why. */
    unsure: v.optional(ChangeSet),
    doubt: v.optional(v.picklist(["overlap", "movedIn", "crash"])),
  }),
  /** Logged before a move writes. If a log ends with it, the journal says what became of the move. */
  moving: v.object({ type: v.literal("moving"), move: Move }),
  move: Move,
};

type FileRecordType = keyof typeof FILE_RECORDS;
export type FileRecord<T extends FileRecordType = FileRecordType> = v.InferOutput<(typeof FILE_RECORDS)[T]>;
