import * as v from "valibot";
export declare const TextBlock: v.LooseObjectSchema<
  {
    readonly type: v.LiteralSchema<"text", undefined>;
    readonly text: v.StringSchema<undefined>;
  },
  undefined
>;
export type TextBlock = v.InferOutput<typeof TextBlock>;
export declare const ImageType: v.PicklistSchema<["image/jpeg", "image/png", "image/gif", "image/webp"], undefined>;
export type ImageType = v.InferOutput<typeof ImageType>;
/** Logs hold the `stored` form, which names an object in the store. Tools return, and requests carry, `base64`. */
export declare const ImageBlock: v.ObjectSchema<
  {
    readonly type: v.LiteralSchema<"image", undefined>;
    readonly source: v.VariantSchema<
      "type",
      [
        v.ObjectSchema<
          {
            readonly type: v.LiteralSchema<"base64", undefined>;
            readonly media_type: v.PicklistSchema<["image/jpeg", "image/png", "image/gif", "image/webp"], undefined>;
            readonly data: v.StringSchema<undefined>;
          },
          undefined
        >,
        v.ObjectSchema<
          {
            readonly type: v.LiteralSchema<"stored", undefined>;
            readonly media_type: v.PicklistSchema<["image/jpeg", "image/png", "image/gif", "image/webp"], undefined>;
            readonly hash: v.StringSchema<undefined>;
          },
          undefined
        >,
      ],
      undefined
    >;
  },
  undefined
>;
export type ImageBlock = v.InferOutput<typeof ImageBlock>;
export declare const InputBlock: v.VariantSchema<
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
>;
export type InputBlock = v.InferOutput<typeof InputBlock>;
export declare const ToolInput: v.RecordSchema<v.StringSchema<undefined>, v.UnknownSchema, undefined>;
export type ToolInput = v.InferOutput<typeof ToolInput>;
export declare const ToolUseBlock: v.LooseObjectSchema<
  {
    readonly type: v.LiteralSchema<"tool_use", undefined>;
    readonly id: v.StringSchema<undefined>;
    readonly name: v.StringSchema<undefined>;
    readonly input: v.RecordSchema<v.StringSchema<undefined>, v.UnknownSchema, undefined>;
  },
  undefined
>;
export type ToolUseBlock = v.InferOutput<typeof ToolUseBlock>;
export declare const ReplyBlock: v.VariantSchema<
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
>;
export type ReplyBlock = v.InferOutput<typeof ReplyBlock>;
export declare const ToolResultBlock: v.ObjectSchema<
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
>;
export type ToolResultBlock = v.InferOutput<typeof ToolResultBlock>;
export declare const Message: v.VariantSchema<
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
>;
export type Message = v.InferOutput<typeof Message>;
export declare const ToolSpec: v.ObjectSchema<
  {
    readonly name: v.StringSchema<undefined>;
    readonly description: v.StringSchema<undefined>;
    readonly input_schema: v.RecordSchema<v.StringSchema<undefined>, v.UnknownSchema, undefined>;
  },
  undefined
>;
export type ToolSpec = v.InferOutput<typeof ToolSpec>;
export declare const Usage: v.ObjectSchema<
  {
    readonly input_tokens: v.NumberSchema<undefined>;
    readonly output_tokens: v.NumberSchema<undefined>;
    readonly cache_creation_input_tokens: v.NumberSchema<undefined>;
    readonly cache_read_input_tokens: v.NumberSchema<undefined>;
  },
  undefined
>;
export type Usage = v.InferOutput<typeof Usage>;
export declare const NO_USAGE: Usage;
export declare function addUsage(a: Usage, b: Usage): Usage;
export declare function textBlock(text: string): TextBlock;
export declare function textOf(blocks: readonly (InputBlock | ReplyBlock | ToolResultBlock)[]): string;
