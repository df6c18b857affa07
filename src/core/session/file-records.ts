import * as v from "valibot";

// What the timeline logs about files. The session keeps these records in order and reads only `head`.

/** The whole workspace as it was before a prompt. It is logged when the snapshot is ready, which may be later. */
const CheckpointRecord = v.object({ type: v.literal("checkpoint"), at: v.number(), node: v.string() });

/** A rewind, undo, redo or merge. */
const MoveRecord = v.object({
  type: v.literal("move"),
  at: v.number(),
  head: v.object({ before: v.nullable(v.string()), after: v.nullable(v.string()) }),
});

export const FILE_RECORDS = { checkpoint: CheckpointRecord, move: MoveRecord };

export type FileRecord = v.InferOutput<(typeof FILE_RECORDS)[keyof typeof FILE_RECORDS]>;
