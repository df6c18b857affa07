import * as v from "valibot";
import type { SessionNode } from "./nodes.ts";
export declare const LOG_VERSION = 1;
/** The first line of a log. */
export declare const SessionHeader: v.ObjectSchema<
  {
    readonly type: v.LiteralSchema<"session", undefined>;
    readonly version: v.NumberSchema<undefined>;
    readonly id: v.StringSchema<undefined>;
    readonly at: v.NumberSchema<undefined>;
    readonly kind: v.PicklistSchema<["interactive", "headless", "subagent"], undefined>;
    /** The folder that the session's tools work in, until a `meta` record moves it. */
    readonly workspace: v.StringSchema<undefined>;
    /** A fork starts from the first `lines` of its parent's log, with its head at `node`. A subagent inherits none. */
    readonly parent: v.OptionalSchema<
      v.ObjectSchema<
        {
          readonly session: v.StringSchema<undefined>;
          readonly node: v.NullableSchema<v.StringSchema<undefined>, undefined>;
          readonly lines: v.NumberSchema<undefined>;
        },
        undefined
      >,
      undefined
    >;
  },
  undefined
>;
export type SessionHeader = v.InferOutput<typeof SessionHeader>;
/** Facts about a session that do not follow rewinds. A record sets some of them; the newest value wins. */
export declare const SessionMeta: Omit<
  v.ObjectSchema<
    {
      /** Given by the user. */
      readonly name: v.StringSchema<undefined>;
      /** Made from the first prompt. */
      readonly title: v.StringSchema<undefined>;
      readonly workspace: v.StringSchema<undefined>;
      readonly model: v.StringSchema<undefined>;
      readonly effort: v.StringSchema<undefined>;
      readonly mode: v.StringSchema<undefined>;
      readonly pinned: v.BooleanSchema<undefined>;
      readonly archived: v.BooleanSchema<undefined>;
      /** Hidden everywhere. The log stays only while a branch needs it. */
      readonly deleted: v.BooleanSchema<undefined>;
      readonly pullRequests: v.ArraySchema<v.StringSchema<undefined>, undefined>;
      /** The session that `/clear` left for this one. */
      readonly previous: v.StringSchema<undefined>;
    },
    undefined
  >,
  "entries" | "~run" | "~standard" | "~types"
> & {
  readonly entries: {
    readonly name: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    readonly title: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    readonly workspace: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    readonly model: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    readonly effort: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    readonly mode: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    readonly pinned: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
    readonly archived: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
    readonly deleted: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
    readonly pullRequests: v.OptionalSchema<v.ArraySchema<v.StringSchema<undefined>, undefined>, undefined>;
    readonly previous: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
  };
  readonly "~standard": v.StandardProps<
    {
      name?: string | undefined;
      title?: string | undefined;
      workspace?: string | undefined;
      model?: string | undefined;
      effort?: string | undefined;
      mode?: string | undefined;
      pinned?: boolean | undefined;
      archived?: boolean | undefined;
      deleted?: boolean | undefined;
      pullRequests?: string[] | undefined;
      previous?: string | undefined;
    },
    {
      name?: string | undefined;
      title?: string | undefined;
      workspace?: string | undefined;
      model?: string | undefined;
      effort?: string | undefined;
      mode?: string | undefined;
      pinned?: boolean | undefined;
      archived?: boolean | undefined;
      deleted?: boolean | undefined;
      pullRequests?: string[] | undefined;
      previous?: string | undefined;
    }
  >;
  readonly "~run": (
    dataset: v.UnknownDataset,
    config: v.Config<v.BaseIssue<unknown>>,
  ) => v.OutputDataset<
    {
      name?: string | undefined;
      title?: string | undefined;
      workspace?: string | undefined;
      model?: string | undefined;
      effort?: string | undefined;
      mode?: string | undefined;
      pinned?: boolean | undefined;
      archived?: boolean | undefined;
      deleted?: boolean | undefined;
      pullRequests?: string[] | undefined;
      previous?: string | undefined;
    },
    v.ArrayIssue | v.BooleanIssue | v.ObjectIssue | v.StringIssue
  >;
  readonly "~types"?:
    | {
        readonly input: {
          name?: string | undefined;
          title?: string | undefined;
          workspace?: string | undefined;
          model?: string | undefined;
          effort?: string | undefined;
          mode?: string | undefined;
          pinned?: boolean | undefined;
          archived?: boolean | undefined;
          deleted?: boolean | undefined;
          pullRequests?: string[] | undefined;
          previous?: string | undefined;
        };
        readonly output: {
          name?: string | undefined;
          title?: string | undefined;
          workspace?: string | undefined;
          model?: string | undefined;
          effort?: string | undefined;
          mode?: string | undefined;
          pinned?: boolean | undefined;
          archived?: boolean | undefined;
          deleted?: boolean | undefined;
          pullRequests?: string[] | undefined;
          previous?: string | undefined;
        };
        readonly issue: v.ArrayIssue | v.BooleanIssue | v.ObjectIssue | v.StringIssue;
      }
    | undefined;
};
export type SessionMeta = v.InferOutput<typeof SessionMeta>;
export declare const PLAIN_RECORDS: {
  checkpoint: v.ObjectSchema<
    {
      readonly id: v.StringSchema<undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly type: v.LiteralSchema<"checkpoint", undefined>;
    },
    undefined
  >;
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
      readonly background: v.OptionalSchema<v.PicklistSchema<["background", "idle"], undefined>, undefined>;
    },
    undefined
  >;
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
          readonly to: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          readonly redoes: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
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
      readonly to: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly redoes: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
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
      readonly formerFolder: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    },
    undefined
  >;
  session: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"session", undefined>;
      readonly version: v.NumberSchema<undefined>;
      readonly id: v.StringSchema<undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly kind: v.PicklistSchema<["interactive", "headless", "subagent"], undefined>;
      /** The folder that the session's tools work in, until a `meta` record moves it. */
      readonly workspace: v.StringSchema<undefined>;
      /** A fork starts from the first `lines` of its parent's log, with its head at `node`. A subagent inherits none. */
      readonly parent: v.OptionalSchema<
        v.ObjectSchema<
          {
            readonly session: v.StringSchema<undefined>;
            readonly node: v.NullableSchema<v.StringSchema<undefined>, undefined>;
            readonly lines: v.NumberSchema<undefined>;
          },
          undefined
        >,
        undefined
      >;
    },
    undefined
  >;
  meta: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"meta", undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly set: Omit<
        v.ObjectSchema<
          {
            /** Given by the user. */
            readonly name: v.StringSchema<undefined>;
            /** Made from the first prompt. */
            readonly title: v.StringSchema<undefined>;
            readonly workspace: v.StringSchema<undefined>;
            readonly model: v.StringSchema<undefined>;
            readonly effort: v.StringSchema<undefined>;
            readonly mode: v.StringSchema<undefined>;
            readonly pinned: v.BooleanSchema<undefined>;
            readonly archived: v.BooleanSchema<undefined>;
            /** Hidden everywhere. The log stays only while a branch needs it. */
            readonly deleted: v.BooleanSchema<undefined>;
            readonly pullRequests: v.ArraySchema<v.StringSchema<undefined>, undefined>;
            /** The session that `/clear` left for this one. */
            readonly previous: v.StringSchema<undefined>;
          },
          undefined
        >,
        "entries" | "~run" | "~standard" | "~types"
      > & {
        readonly entries: {
          readonly name: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          readonly title: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          readonly workspace: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          readonly model: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          readonly effort: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          readonly mode: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
          readonly pinned: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
          readonly archived: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
          readonly deleted: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
          readonly pullRequests: v.OptionalSchema<v.ArraySchema<v.StringSchema<undefined>, undefined>, undefined>;
          readonly previous: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
        };
        readonly "~standard": v.StandardProps<
          {
            name?: string | undefined;
            title?: string | undefined;
            workspace?: string | undefined;
            model?: string | undefined;
            effort?: string | undefined;
            mode?: string | undefined;
            pinned?: boolean | undefined;
            archived?: boolean | undefined;
            deleted?: boolean | undefined;
            pullRequests?: string[] | undefined;
            previous?: string | undefined;
          },
          {
            name?: string | undefined;
            title?: string | undefined;
            workspace?: string | undefined;
            model?: string | undefined;
            effort?: string | undefined;
            mode?: string | undefined;
            pinned?: boolean | undefined;
            archived?: boolean | undefined;
            deleted?: boolean | undefined;
            pullRequests?: string[] | undefined;
            previous?: string | undefined;
          }
        >;
        readonly "~run": (
          dataset: v.UnknownDataset,
          config: v.Config<v.BaseIssue<unknown>>,
        ) => v.OutputDataset<
          {
            name?: string | undefined;
            title?: string | undefined;
            workspace?: string | undefined;
            model?: string | undefined;
            effort?: string | undefined;
            mode?: string | undefined;
            pinned?: boolean | undefined;
            archived?: boolean | undefined;
            deleted?: boolean | undefined;
            pullRequests?: string[] | undefined;
            previous?: string | undefined;
          },
          v.ArrayIssue | v.BooleanIssue | v.ObjectIssue | v.StringIssue
        >;
        readonly "~types"?:
          | {
              readonly input: {
                name?: string | undefined;
                title?: string | undefined;
                workspace?: string | undefined;
                model?: string | undefined;
                effort?: string | undefined;
                mode?: string | undefined;
                pinned?: boolean | undefined;
                archived?: boolean | undefined;
                deleted?: boolean | undefined;
                pullRequests?: string[] | undefined;
                previous?: string | undefined;
              };
              readonly output: {
                name?: string | undefined;
                title?: string | undefined;
                workspace?: string | undefined;
                model?: string | undefined;
                effort?: string | undefined;
                mode?: string | undefined;
                pinned?: boolean | undefined;
                archived?: boolean | undefined;
                deleted?: boolean | undefined;
                pullRequests?: string[] | undefined;
                previous?: string | undefined;
              };
              readonly issue: v.ArrayIssue | v.BooleanIssue | v.ObjectIssue | v.StringIssue;
            }
          | undefined;
      };
    },
    undefined
  >;
  /** Takes the head back after a prompt that could not be sent. */
  head: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"head", undefined>;
      readonly node: v.NullableSchema<v.StringSchema<undefined>, undefined>;
    },
    undefined
  >;
  /** More text of the reply that is streaming. If no reply follows, opening the session makes one from it. */
  partial: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"partial", undefined>;
      readonly model: v.StringSchema<undefined>;
      readonly text: v.StringSchema<undefined>;
      readonly restart: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
    },
    undefined
  >;
  /** One model request, whether its reply was kept or not. `cost` is in US dollars, and absent if the price is unknown. */
  spend: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"spend", undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly model: v.StringSchema<undefined>;
      readonly usage: v.ObjectSchema<
        {
          readonly input_tokens: v.NumberSchema<undefined>;
          readonly output_tokens: v.NumberSchema<undefined>;
          readonly cache_creation_input_tokens: v.NumberSchema<undefined>;
          readonly cache_read_input_tokens: v.NumberSchema<undefined>;
        },
        undefined
      >;
      readonly cost: v.OptionalSchema<v.NumberSchema<undefined>, undefined>;
    },
    undefined
  >;
};
export type PlainRecord = v.InferOutput<(typeof PLAIN_RECORDS)[keyof typeof PLAIN_RECORDS]>;
export type SpendRecord = Extract<
  PlainRecord,
  {
    type: "spend";
  }
>;
export type LogRecord = PlainRecord | SessionNode;
