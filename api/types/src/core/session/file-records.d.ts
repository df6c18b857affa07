import * as v from "valibot";
/** A few changes stand in the record. A longer list is an object in the store, so that the log stays small. */
export declare const ChangeSet: v.UnionSchema<
  [
    v.ArraySchema<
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
    >,
    v.ObjectSchema<
      {
        readonly blob: v.StringSchema<undefined>;
        readonly files: v.NumberSchema<undefined>;
      },
      undefined
    >,
  ],
  undefined
>;
export type ChangeSet = v.InferOutput<typeof ChangeSet>;
export declare const Move: v.ObjectSchema<
  {
    readonly id: v.StringSchema<undefined>;
    readonly at: v.NumberSchema<undefined>;
    readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    readonly git: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    readonly type: v.LiteralSchema<"move", undefined>;
    readonly kind: v.PicklistSchema<["rewind", "undo", "redo", "merge", "return", "fork"], undefined>;
    readonly title: v.StringSchema<undefined>;
    /** Absent if the conversation stayed as it was. */
    readonly head: v.OptionalSchema<
      v.ObjectSchema<
        {
          readonly before: v.NullableSchema<v.StringSchema<undefined>, undefined>;
          readonly after: v.NullableSchema<v.StringSchema<undefined>, undefined>;
        },
        undefined
      >,
      undefined
    >;
    /** Whether it set out to move files, even if none differed. */
    readonly code: v.BooleanSchema<undefined>;
    readonly changes: v.UnionSchema<
      [
        v.ArraySchema<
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
        >,
        v.ObjectSchema<
          {
            readonly blob: v.StringSchema<undefined>;
            readonly files: v.NumberSchema<undefined>;
          },
          undefined
        >,
      ],
      undefined
    >;
    /** The record that the files went back to just before. For these paths, all that lies between is cancelled. */
    readonly to: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    /** The move that this one takes back. */
    readonly redoes: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    /** `taken` leads from the merge base to the branch's files. `root` is the branch's snapshot, if all was taken. */
    readonly merge: v.OptionalSchema<
      v.ObjectSchema<
        {
          readonly session: v.StringSchema<undefined>;
          readonly taken: v.UnionSchema<
            [
              v.ArraySchema<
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
              >,
              v.ObjectSchema<
                {
                  readonly blob: v.StringSchema<undefined>;
                  readonly files: v.NumberSchema<undefined>;
                },
                undefined
              >,
            ],
            undefined
          >;
          readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
        },
        undefined
      >,
      undefined
    >;
    /** The folder that the session worked in until this move gave it one of its own. */
    readonly formerFolder: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
  },
  undefined
>;
export declare const FILE_RECORDS: {
  /** A prompt's place among the file records. Its id is that of the prompt's node. */
  checkpoint: v.ObjectSchema<
    {
      readonly id: v.StringSchema<undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly type: v.LiteralSchema<"checkpoint", undefined>;
    },
    undefined
  >;
  /** The whole workspace as it was at a checkpoint. It is logged when it is ready, which may be later. */
  snapshot: v.ObjectSchema<
    {
      readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly git: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly type: v.LiteralSchema<"snapshot", undefined>;
      readonly of: v.StringSchema<undefined>;
      readonly error: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    },
    undefined
  >;
  /** Without a label, it holds the files of a branch folder that was then removed. */
  bookmark: v.ObjectSchema<
    {
      readonly id: v.StringSchema<undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly git: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly type: v.LiteralSchema<"bookmark", undefined>;
      readonly node: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly label: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    },
    undefined
  >;
  /** Logged before a tool runs, with the whole workspace or with the entries of the paths that it will write. */
  step: v.ObjectSchema<
    {
      readonly id: v.StringSchema<undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly git: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly type: v.LiteralSchema<"step", undefined>;
      readonly node: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly toolUseId: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly tool: v.StringSchema<undefined>;
      readonly title: v.StringSchema<undefined>;
      readonly entries: v.OptionalSchema<
        v.ArraySchema<
          v.TupleSchema<
            [
              v.StringSchema<undefined>,
              v.VariantSchema<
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
              >,
            ],
            undefined
          >,
          undefined
        >,
        undefined
      >;
      /** It is a stretch of time in which a background command ran, during a turn or between turns. */
      readonly background: v.OptionalSchema<v.PicklistSchema<["background", "idle"], undefined>, undefined>;
    },
    undefined
  >;
  /** Without `changes`, what the step changed is unknown. */
  stepEnd: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"stepEnd", undefined>;
      readonly of: v.StringSchema<undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly changes: v.OptionalSchema<
        v.UnionSchema<
          [
            v.ArraySchema<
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
            >,
            v.ObjectSchema<
              {
                readonly blob: v.StringSchema<undefined>;
                readonly files: v.NumberSchema<undefined>;
              },
              undefined
            >,
          ],
          undefined
        >,
        undefined
      >;
      readonly doubt: v.OptionalSchema<v.PicklistSchema<["overlap", "crash"], undefined>, undefined>;
    },
    undefined
  >;
  /** Logged before a move writes. If a log ends with it, the journal says what became of the move. */
  moving: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"moving", undefined>;
      readonly move: v.ObjectSchema<
        {
          readonly id: v.StringSchema<undefined>;
          readonly at: v.NumberSchema<undefined>;
          readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          readonly git: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          readonly type: v.LiteralSchema<"move", undefined>;
          readonly kind: v.PicklistSchema<["rewind", "undo", "redo", "merge", "return", "fork"], undefined>;
          readonly title: v.StringSchema<undefined>;
          /** Absent if the conversation stayed as it was. */
          readonly head: v.OptionalSchema<
            v.ObjectSchema<
              {
                readonly before: v.NullableSchema<v.StringSchema<undefined>, undefined>;
                readonly after: v.NullableSchema<v.StringSchema<undefined>, undefined>;
              },
              undefined
            >,
            undefined
          >;
          /** Whether it set out to move files, even if none differed. */
          readonly code: v.BooleanSchema<undefined>;
          readonly changes: v.UnionSchema<
            [
              v.ArraySchema<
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
              >,
              v.ObjectSchema<
                {
                  readonly blob: v.StringSchema<undefined>;
                  readonly files: v.NumberSchema<undefined>;
                },
                undefined
              >,
            ],
            undefined
          >;
          /** The record that the files went back to just before. For these paths, all that lies between is cancelled. */
          readonly to: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          /** The move that this one takes back. */
          readonly redoes: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          /** `taken` leads from the merge base to the branch's files. `root` is the branch's snapshot, if all was taken. */
          readonly merge: v.OptionalSchema<
            v.ObjectSchema<
              {
                readonly session: v.StringSchema<undefined>;
                readonly taken: v.UnionSchema<
                  [
                    v.ArraySchema<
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
                                  readonly reason: v.PicklistSchema<
                                    ["ignored", "large", "unreadable", "special"],
                                    undefined
                                  >;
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
                                  readonly reason: v.PicklistSchema<
                                    ["ignored", "large", "unreadable", "special"],
                                    undefined
                                  >;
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
                    >,
                    v.ObjectSchema<
                      {
                        readonly blob: v.StringSchema<undefined>;
                        readonly files: v.NumberSchema<undefined>;
                      },
                      undefined
                    >,
                  ],
                  undefined
                >;
                readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
              },
              undefined
            >,
            undefined
          >;
          /** The folder that the session worked in until this move gave it one of its own. */
          readonly formerFolder: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
        },
        undefined
      >;
    },
    undefined
  >;
  move: v.ObjectSchema<
    {
      readonly id: v.StringSchema<undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly git: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly type: v.LiteralSchema<"move", undefined>;
      readonly kind: v.PicklistSchema<["rewind", "undo", "redo", "merge", "return", "fork"], undefined>;
      readonly title: v.StringSchema<undefined>;
      /** Absent if the conversation stayed as it was. */
      readonly head: v.OptionalSchema<
        v.ObjectSchema<
          {
            readonly before: v.NullableSchema<v.StringSchema<undefined>, undefined>;
            readonly after: v.NullableSchema<v.StringSchema<undefined>, undefined>;
          },
          undefined
        >,
        undefined
      >;
      /** Whether it set out to move files, even if none differed. */
      readonly code: v.BooleanSchema<undefined>;
      readonly changes: v.UnionSchema<
        [
          v.ArraySchema<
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
          >,
          v.ObjectSchema<
            {
              readonly blob: v.StringSchema<undefined>;
              readonly files: v.NumberSchema<undefined>;
            },
            undefined
          >,
        ],
        undefined
      >;
      /** The record that the files went back to just before. For these paths, all that lies between is cancelled. */
      readonly to: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      /** The move that this one takes back. */
      readonly redoes: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      /** `taken` leads from the merge base to the branch's files. `root` is the branch's snapshot, if all was taken. */
      readonly merge: v.OptionalSchema<
        v.ObjectSchema<
          {
            readonly session: v.StringSchema<undefined>;
            readonly taken: v.UnionSchema<
              [
                v.ArraySchema<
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
                              readonly reason: v.PicklistSchema<
                                ["ignored", "large", "unreadable", "special"],
                                undefined
                              >;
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
                              readonly reason: v.PicklistSchema<
                                ["ignored", "large", "unreadable", "special"],
                                undefined
                              >;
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
                >,
                v.ObjectSchema<
                  {
                    readonly blob: v.StringSchema<undefined>;
                    readonly files: v.NumberSchema<undefined>;
                  },
                  undefined
                >,
              ],
              undefined
            >;
            readonly root: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          },
          undefined
        >,
        undefined
      >;
      /** The folder that the session worked in until this move gave it one of its own. */
      readonly formerFolder: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    },
    undefined
  >;
};
type FileRecordType = keyof typeof FILE_RECORDS;
export type FileRecord<T extends FileRecordType = FileRecordType> = v.InferOutput<(typeof FILE_RECORDS)[T]>;
