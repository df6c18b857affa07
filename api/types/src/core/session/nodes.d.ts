import * as v from "valibot";
export type NodeId = string;
declare const link: {
  type: v.LiteralSchema<"node", undefined>;
  id: v.StringSchema<undefined>;
  parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
  at: v.NumberSchema<undefined>;
};
export declare const NODE_HEADS: {
  /** The system prompt and tool list from here on. A later one on the path voids the thinking before it. */
  setup: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"node", undefined>;
      readonly id: v.StringSchema<undefined>;
      readonly parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly kind: v.LiteralSchema<"setup", undefined>;
    },
    undefined
  >;
  /** `title` is the start of the text, on one line. `shell` marks a `!command`. */
  prompt: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"node", undefined>;
      readonly id: v.StringSchema<undefined>;
      readonly parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly kind: v.LiteralSchema<"prompt", undefined>;
      readonly title: v.StringSchema<undefined>;
      readonly shell: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
    },
    undefined
  >;
  /** `stop` is the API's stop reason, or "interrupted" for a reply that was cut short here. */
  reply: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"node", undefined>;
      readonly id: v.StringSchema<undefined>;
      readonly parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly kind: v.LiteralSchema<"reply", undefined>;
      readonly model: v.StringSchema<undefined>;
      readonly stop: v.StringSchema<undefined>;
      readonly usage: v.OptionalSchema<
        v.ObjectSchema<
          {
            readonly input_tokens: v.NumberSchema<undefined>;
            readonly output_tokens: v.NumberSchema<undefined>;
            readonly cache_creation_input_tokens: v.NumberSchema<undefined>;
            readonly cache_read_input_tokens: v.NumberSchema<undefined>;
          },
          undefined
        >,
        undefined
      >;
    },
    undefined
  >;
  result: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"node", undefined>;
      readonly id: v.StringSchema<undefined>;
      readonly parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly kind: v.LiteralSchema<"result", undefined>;
      readonly toolUseId: v.StringSchema<undefined>;
      readonly tool: v.StringSchema<undefined>;
      readonly title: v.StringSchema<undefined>;
      readonly isError: v.BooleanSchema<undefined>;
    },
    undefined
  >;
  /** Text for the model from the program. A `quiet` one is left out of the transcript. */
  note: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"node", undefined>;
      readonly id: v.StringSchema<undefined>;
      readonly parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly kind: v.LiteralSchema<"note", undefined>;
      readonly source: v.StringSchema<undefined>;
      readonly quiet: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
    },
    undefined
  >;
  /** The model sees `replacement` in place of the nodes `from` to `to`, both included. */
  compaction: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"node", undefined>;
      readonly id: v.StringSchema<undefined>;
      readonly parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly kind: v.LiteralSchema<"compaction", undefined>;
      readonly from: v.StringSchema<undefined>;
      readonly to: v.StringSchema<undefined>;
      readonly strategy: v.StringSchema<undefined>;
      readonly tokensBefore: v.NumberSchema<undefined>;
      readonly tokensAfter: v.NumberSchema<undefined>;
    },
    undefined
  >;
  /** The API rejected earlier blocks of this kind, so they are no longer sent. */
  omit: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"node", undefined>;
      readonly id: v.StringSchema<undefined>;
      readonly parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly kind: v.LiteralSchema<"omit", undefined>;
      readonly blocks: v.PicklistSchema<["thinking", "images"], undefined>;
    },
    undefined
  >;
  /** Plugin state, which follows rewinds and forks. The model never sees it. */
  data: v.ObjectSchema<
    {
      readonly type: v.LiteralSchema<"node", undefined>;
      readonly id: v.StringSchema<undefined>;
      readonly parent: v.NullableSchema<v.StringSchema<undefined>, undefined>;
      readonly at: v.NumberSchema<undefined>;
      readonly kind: v.LiteralSchema<"data", undefined>;
      readonly key: v.StringSchema<undefined>;
    },
    undefined
  >;
};
export declare const NODE_BODIES: {
  setup: v.ObjectSchema<
    {
      readonly system: v.StringSchema<undefined>;
      readonly tools: v.ArraySchema<
        v.ObjectSchema<
          {
            readonly name: v.StringSchema<undefined>;
            readonly description: v.StringSchema<undefined>;
            readonly input_schema: v.RecordSchema<v.StringSchema<undefined>, v.UnknownSchema, undefined>;
          },
          undefined
        >,
        undefined
      >;
    },
    undefined
  >;
  /** `text` is what the user typed; `content` is what the model gets. */
  prompt: v.ObjectSchema<
    {
      readonly text: v.StringSchema<undefined>;
      readonly content: v.ArraySchema<
        v.VariantSchema<
          "type",
          [
            v.LooseObjectSchema<
              {
                readonly type: v.LiteralSchema<"text", undefined>;
                readonly text: v.StringSchema<undefined>;
              },
              undefined
            >,
            v.ObjectSchema<
              {
                readonly type: v.LiteralSchema<"image", undefined>;
                readonly source: v.VariantSchema<
                  "type",
                  [
                    v.ObjectSchema<
                      {
                        readonly type: v.LiteralSchema<"base64", undefined>;
                        readonly media_type: v.PicklistSchema<
                          ["image/jpeg", "image/png", "image/gif", "image/webp"],
                          undefined
                        >;
                        readonly data: v.StringSchema<undefined>;
                      },
                      undefined
                    >,
                    v.ObjectSchema<
                      {
                        readonly type: v.LiteralSchema<"stored", undefined>;
                        readonly media_type: v.PicklistSchema<
                          ["image/jpeg", "image/png", "image/gif", "image/webp"],
                          undefined
                        >;
                        readonly hash: v.StringSchema<undefined>;
                      },
                      undefined
                    >,
                  ],
                  undefined
                >;
              },
              undefined
            >,
          ],
          undefined
        >,
        undefined
      >;
    },
    undefined
  >;
  reply: v.ObjectSchema<
    {
      readonly content: v.ArraySchema<
        v.VariantSchema<
          "type",
          [
            v.LooseObjectSchema<
              {
                readonly type: v.LiteralSchema<"text", undefined>;
                readonly text: v.StringSchema<undefined>;
              },
              undefined
            >,
            v.LooseObjectSchema<
              {
                readonly type: v.LiteralSchema<"tool_use", undefined>;
                readonly id: v.StringSchema<undefined>;
                readonly name: v.StringSchema<undefined>;
                readonly input: v.RecordSchema<v.StringSchema<undefined>, v.UnknownSchema, undefined>;
              },
              undefined
            >,
            v.LooseObjectSchema<
              {
                readonly type: v.LiteralSchema<"thinking", undefined>;
                readonly thinking: v.StringSchema<undefined>;
                readonly signature: v.StringSchema<undefined>;
              },
              undefined
            >,
            v.LooseObjectSchema<
              {
                readonly type: v.LiteralSchema<"redacted_thinking", undefined>;
                readonly data: v.StringSchema<undefined>;
              },
              undefined
            >,
            v.ObjectSchema<
              {
                readonly type: v.LiteralSchema<"opaque", undefined>;
                readonly block: v.LooseObjectSchema<
                  {
                    readonly type: v.StringSchema<undefined>;
                  },
                  undefined
                >;
              },
              undefined
            >,
          ],
          undefined
        >,
        undefined
      >;
    },
    undefined
  >;
  /** `diff` is a unified diff for the screen. `output` names the stored whole of a result that was cut. */
  result: v.ObjectSchema<
    {
      readonly content: v.ArraySchema<
        v.VariantSchema<
          "type",
          [
            v.LooseObjectSchema<
              {
                readonly type: v.LiteralSchema<"text", undefined>;
                readonly text: v.StringSchema<undefined>;
              },
              undefined
            >,
            v.ObjectSchema<
              {
                readonly type: v.LiteralSchema<"image", undefined>;
                readonly source: v.VariantSchema<
                  "type",
                  [
                    v.ObjectSchema<
                      {
                        readonly type: v.LiteralSchema<"base64", undefined>;
                        readonly media_type: v.PicklistSchema<
                          ["image/jpeg", "image/png", "image/gif", "image/webp"],
                          undefined
                        >;
                        readonly data: v.StringSchema<undefined>;
                      },
                      undefined
                    >,
                    v.ObjectSchema<
                      {
                        readonly type: v.LiteralSchema<"stored", undefined>;
                        readonly media_type: v.PicklistSchema<
                          ["image/jpeg", "image/png", "image/gif", "image/webp"],
                          undefined
                        >;
                        readonly hash: v.StringSchema<undefined>;
                      },
                      undefined
                    >,
                  ],
                  undefined
                >;
              },
              undefined
            >,
          ],
          undefined
        >,
        undefined
      >;
      readonly diff: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
      readonly output: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    },
    undefined
  >;
  note: v.ObjectSchema<
    {
      readonly text: v.StringSchema<undefined>;
    },
    undefined
  >;
  compaction: v.ObjectSchema<
    {
      readonly replacement: v.ArraySchema<
        v.VariantSchema<
          "role",
          [
            v.ObjectSchema<
              {
                readonly role: v.LiteralSchema<"user", undefined>;
                readonly content: v.ArraySchema<
                  v.VariantSchema<
                    "type",
                    [
                      v.LooseObjectSchema<
                        {
                          readonly type: v.LiteralSchema<"text", undefined>;
                          readonly text: v.StringSchema<undefined>;
                        },
                        undefined
                      >,
                      v.ObjectSchema<
                        {
                          readonly type: v.LiteralSchema<"image", undefined>;
                          readonly source: v.VariantSchema<
                            "type",
                            [
                              v.ObjectSchema<
                                {
                                  readonly type: v.LiteralSchema<"base64", undefined>;
                                  readonly media_type: v.PicklistSchema<
                                    ["image/jpeg", "image/png", "image/gif", "image/webp"],
                                    undefined
                                  >;
                                  readonly data: v.StringSchema<undefined>;
                                },
                                undefined
                              >,
                              v.ObjectSchema<
                                {
                                  readonly type: v.LiteralSchema<"stored", undefined>;
                                  readonly media_type: v.PicklistSchema<
                                    ["image/jpeg", "image/png", "image/gif", "image/webp"],
                                    undefined
                                  >;
                                  readonly hash: v.StringSchema<undefined>;
                                },
                                undefined
                              >,
                            ],
                            undefined
                          >;
                        },
                        undefined
                      >,
                      v.ObjectSchema<
                        {
                          readonly type: v.LiteralSchema<"tool_result", undefined>;
                          readonly tool_use_id: v.StringSchema<undefined>;
                          readonly content: v.ArraySchema<
                            v.VariantSchema<
                              "type",
                              [
                                v.LooseObjectSchema<
                                  {
                                    readonly type: v.LiteralSchema<"text", undefined>;
                                    readonly text: v.StringSchema<undefined>;
                                  },
                                  undefined
                                >,
                                v.ObjectSchema<
                                  {
                                    readonly type: v.LiteralSchema<"image", undefined>;
                                    readonly source: v.VariantSchema<
                                      "type",
                                      [
                                        v.ObjectSchema<
                                          {
                                            readonly type: v.LiteralSchema<"base64", undefined>;
                                            readonly media_type: v.PicklistSchema<
                                              ["image/jpeg", "image/png", "image/gif", "image/webp"],
                                              undefined
                                            >;
                                            readonly data: v.StringSchema<undefined>;
                                          },
                                          undefined
                                        >,
                                        v.ObjectSchema<
                                          {
                                            readonly type: v.LiteralSchema<"stored", undefined>;
                                            readonly media_type: v.PicklistSchema<
                                              ["image/jpeg", "image/png", "image/gif", "image/webp"],
                                              undefined
                                            >;
                                            readonly hash: v.StringSchema<undefined>;
                                          },
                                          undefined
                                        >,
                                      ],
                                      undefined
                                    >;
                                  },
                                  undefined
                                >,
                              ],
                              undefined
                            >,
                            undefined
                          >;
                          readonly is_error: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
                        },
                        undefined
                      >,
                    ],
                    undefined
                  >,
                  undefined
                >;
              },
              undefined
            >,
            v.ObjectSchema<
              {
                readonly role: v.LiteralSchema<"assistant", undefined>;
                readonly content: v.ArraySchema<
                  v.VariantSchema<
                    "type",
                    [
                      v.LooseObjectSchema<
                        {
                          readonly type: v.LiteralSchema<"text", undefined>;
                          readonly text: v.StringSchema<undefined>;
                        },
                        undefined
                      >,
                      v.LooseObjectSchema<
                        {
                          readonly type: v.LiteralSchema<"tool_use", undefined>;
                          readonly id: v.StringSchema<undefined>;
                          readonly name: v.StringSchema<undefined>;
                          readonly input: v.RecordSchema<v.StringSchema<undefined>, v.UnknownSchema, undefined>;
                        },
                        undefined
                      >,
                      v.LooseObjectSchema<
                        {
                          readonly type: v.LiteralSchema<"thinking", undefined>;
                          readonly thinking: v.StringSchema<undefined>;
                          readonly signature: v.StringSchema<undefined>;
                        },
                        undefined
                      >,
                      v.LooseObjectSchema<
                        {
                          readonly type: v.LiteralSchema<"redacted_thinking", undefined>;
                          readonly data: v.StringSchema<undefined>;
                        },
                        undefined
                      >,
                      v.ObjectSchema<
                        {
                          readonly type: v.LiteralSchema<"opaque", undefined>;
                          readonly block: v.LooseObjectSchema<
                            {
                              readonly type: v.StringSchema<undefined>;
                            },
                            undefined
                          >;
                        },
                        undefined
                      >,
                    ],
                    undefined
                  >,
                  undefined
                >;
              },
              undefined
            >,
          ],
          undefined
        >,
        undefined
      >;
    },
    undefined
  >;
  omit: v.ObjectSchema<{}, undefined>;
  data: v.ObjectSchema<
    {
      readonly value: v.UnknownSchema;
    },
    undefined
  >;
};
export type NodeKind = keyof typeof NODE_HEADS;
export type NodeHead<K extends NodeKind = NodeKind> = v.InferOutput<(typeof NODE_HEADS)[K]>;
export type NodeBody<K extends NodeKind = NodeKind> = v.InferOutput<(typeof NODE_BODIES)[K]>;
export type SessionNode<K extends NodeKind = NodeKind> = {
  [P in K]: Readonly<NodeHead<P>> & {
    readonly body: NodeBody<P>;
  };
}[K];
/** A node before the session gives it an id, a parent and a time. */
export type NodeDraft<K extends NodeKind = NodeKind> = {
  [P in K]: Omit<NodeHead<P>, keyof typeof link> & {
    body: NodeBody<P>;
  };
}[K];
