import * as v from "valibot";

// The blocks of a conversation, as logged. They follow the Messages API, so that a reply is replayed exactly.

export const TextBlock = v.looseObject({ type: v.literal("text"), text: v.string() });
export type TextBlock = v.InferOutput<typeof TextBlock>;

export const ImageType = v.picklist(["image/jpeg", "image/png", "image/gif", "image/webp"]);
export type ImageType = v.InferOutput<typeof ImageType>;

/** Logs hold the `stored` form, which names an object in the store. Tools return, and requests carry, `base64`. */
export const ImageBlock = v.object({
  type: v.literal("image"),
  source: v.variant("type", [
    v.object({ type: v.literal("base64"), media_type: ImageType, data: v.string() }),
    v.object({ type: v.literal("stored"), media_type: ImageType, hash: v.string() }),
  ]),
});
export type ImageBlock = v.InferOutput<typeof ImageBlock>;

export const InputBlock = v.variant("type", [TextBlock, ImageBlock]);
export type InputBlock = v.InferOutput<typeof InputBlock>;

export const ToolInput = v.record(v.string(), v.unknown());
export type ToolInput = v.InferOutput<typeof ToolInput>;

export const ToolUseBlock = v.looseObject({
  type: v.literal("tool_use"),
  id: v.string(),
  name: v.string(),
  input: ToolInput,
});
export type ToolUseBlock = v.InferOutput<typeof ToolUseBlock>;

export const ReplyBlock = v.variant("type", [
  TextBlock,
  ToolUseBlock,
  v.looseObject({ type: v.literal("thinking"), thinking: v.string(), signature: v.string() }),
  v.looseObject({ type: v.literal("redacted_thinking"), data: v.string() }),
  /** A kind of block that Timeloom does not read. `block` goes back to the API as it came. */
  v.object({ type: v.literal("opaque"), block: v.looseObject({ type: v.string() }) }),
]);
export type ReplyBlock = v.InferOutput<typeof ReplyBlock>;

export const ToolResultBlock = v.object({
  type: v.literal("tool_result"),
  tool_use_id: v.string(),
  content: v.array(InputBlock),
  is_error: v.optional(v.boolean()),
});
export type ToolResultBlock = v.InferOutput<typeof ToolResultBlock>;

export const Message = v.variant("role", [
  v.object({ role: v.literal("user"), content: v.array(v.variant("type", [TextBlock, ImageBlock, ToolResultBlock])) }),
  v.object({ role: v.literal("assistant"), content: v.array(ReplyBlock) }),
]);
export type Message = v.InferOutput<typeof Message>;

export const ToolSpec = v.object({
  name: v.string(),
  description: v.string(),
  input_schema: v.record(v.string(), v.unknown()),
});
export type ToolSpec = v.InferOutput<typeof ToolSpec>;

export const Usage = v.object({
  input_tokens: v.number(),
  output_tokens: v.number(),
  cache_creation_input_tokens: v.number(),
  cache_read_input_tokens: v.number(),
});
export type Usage = v.InferOutput<typeof Usage>;

export const NO_USAGE: Usage = {
  input_tokens: 0,
  output_tokens: 0,
  cache_creation_input_tokens: 0,
  cache_read_input_tokens: 0,
};

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input_tokens: a.input_tokens + b.input_tokens,
    output_tokens: a.output_tokens + b.output_tokens,
    cache_creation_input_tokens: a.cache_creation_input_tokens + b.cache_creation_input_tokens,
    cache_read_input_tokens: a.cache_read_input_tokens + b.cache_read_input_tokens,
  };
}

export function textBlock(text: string): TextBlock {
  return { type: "text", text };
}

export function hasImages({ content }: Message | ToolResultBlock): boolean {
  return content.some((block) => block.type === "image" || (block.type === "tool_result" && hasImages(block)));
}

export function textOf(blocks: readonly (InputBlock | ReplyBlock | ToolResultBlock)[]): string {
  return blocks.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}
