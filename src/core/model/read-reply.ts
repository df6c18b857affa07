import type { Stream } from "@anthropic-ai/sdk/core/streaming";
import type {
  ContentBlock,
  MessageDeltaUsage,
  RawContentBlockDelta,
  RawMessageStreamEvent,
  Usage as WireUsage,
} from "@anthropic-ai/sdk/resources/messages";
import * as v from "valibot";
import { NO_USAGE, type ReplyBlock, textBlock, type Usage } from "../session/content.ts";
import type { ModelReply, StreamEvent } from "./provider.ts";

/** The stream did not amount to a whole reply. Another attempt may. */
export class BrokenReplyError extends Error {}

/** How long a server may keep the stream open after a whole reply. */
const CLOSE_WAIT_MS = 200;
const CUT_SHORT = ["max_tokens", "model_context_window_exceeded"];
const DISCARDED = ["refusal", "schema_enforcement_failed"];

const JsonObject = v.pipe(
  v.string(),
  v.parseJson(),
  v.check((value) => !Array.isArray(value)),
  v.looseObject({}),
);

interface Draft {
  start: ContentBlock;
  /** The text, the thinking or the input's JSON, so far. */
  text: string;
  signature: string;
}

function withUsage(usage: Usage, update: WireUsage | MessageDeltaUsage | undefined): Usage {
  return {
    input_tokens: update?.input_tokens || usage.input_tokens,
    output_tokens: update?.output_tokens || usage.output_tokens,
    cache_creation_input_tokens: update?.cache_creation_input_tokens || usage.cache_creation_input_tokens,
    cache_read_input_tokens: update?.cache_read_input_tokens || usage.cache_read_input_tokens,
  };
}

function applyDelta(draft: Draft, delta: RawContentBlockDelta, onEvent: (event: StreamEvent) => void): void {
  if (delta.type === "text_delta") {
    draft.text += delta.text;
    onEvent({ type: "text", text: delta.text });
  } else if (delta.type === "thinking_delta") {
    draft.text += delta.thinking;
    onEvent({ type: "thinking", text: delta.thinking });
  } else if (delta.type === "input_json_delta") draft.text += delta.partial_json;
  else if (delta.type === "signature_delta") draft.signature = delta.signature;
}

function inputOf(start: { input: unknown }, json: string): Record<string, unknown> {
  const parsed = v.safeParse(JsonObject, json.trim() || JSON.stringify(start.input ?? {}));
  if (!parsed.success) throw new BrokenReplyError("a tool call was not valid JSON");
  return parsed.output;
}

function finishBlock({ start, text, signature }: Draft): ReplyBlock[] {
  switch (start.type) {
    case "text": {
      const whole = (start.text ?? "") + text;
      return whole.trim() ? [textBlock(whole.toWellFormed())] : [];
    }
    case "thinking":
      return [
        { type: "thinking", thinking: (start.thinking ?? "") + text, signature: signature || start.signature || "" },
      ];
    case "redacted_thinking":
      return [{ type: "redacted_thinking", data: start.data }];
    case "tool_use":
      return [{ type: "tool_use", id: start.id, name: start.name, input: inputOf(start, text) }];
    default:
      return [{ type: "opaque", block: "input" in start ? { ...start, input: inputOf(start, text) } : { ...start } }];
  }
}

function finishContent(drafts: Draft[], stop: string): ReplyBlock[] {
  if (DISCARDED.includes(stop)) return [];
  // Half of a tool call can still parse, so whatever was being written at the cut goes, unless it is text.
  const whole = CUT_SHORT.includes(stop) && drafts.at(-1)?.start.type !== "text" ? drafts.slice(0, -1) : drafts;
  const blocks = whole.flatMap(finishBlock);
  // Thinking that led to nothing is of no use later, and may not end a message.
  return blocks.slice(0, blocks.findLastIndex((block) => !block.type.endsWith("thinking")) + 1);
}

/** Gathers a stream into a reply. Compatible endpoints leave out some fields that the SDK's types promise. */
export async function readReply(
  events: Stream<RawMessageStreamEvent>,
  onEvent: (event: StreamEvent) => void,
): Promise<Omit<ModelReply, "model">> {
  const drafts = new Map<number, Draft>();
  let usage = NO_USAGE;
  let stop = "end_turn";
  let stopDetails: string | undefined;
  let closing: NodeJS.Timeout | undefined;

  function take(event: RawMessageStreamEvent): void {
    if (event.type === "content_block_delta") {
      const draft = drafts.get(event.index);
      if (!draft) throw new BrokenReplyError("a delta came before its block");
      applyDelta(draft, event.delta, onEvent);
    } else if (event.type === "content_block_start") {
      const start = event.content_block;
      drafts.set(event.index, { start, text: "", signature: "" });
      if (start.type === "tool_use") onEvent({ type: "toolStart", id: start.id, name: start.name });
      if (start.type === "text" && start.text) onEvent({ type: "text", text: start.text });
    } else if (event.type === "message_start") usage = withUsage(usage, event.message.usage);
    else if (event.type === "message_delta") {
      usage = withUsage(usage, event.usage);
      stop = event.delta.stop_reason ?? stop;
      stopDetails = event.delta.stop_details?.explanation ?? event.delta.stop_details?.category ?? stopDetails;
    } else if (event.type === "message_stop") closing ??= setTimeout(() => events.controller.abort(), CLOSE_WAIT_MS);
  }

  try {
    // The loop runs past `message_stop`, since leaving it early would close a connection that can be used again.
    for await (const event of events) take(event);
  } catch (error) {
    // The reply is whole and paid for, whatever happened to the connection after it.
    if (!closing) throw error;
  } finally {
    clearTimeout(closing);
  }
  if (!closing) throw new BrokenReplyError("the stream ended early");
  return { content: finishContent([...drafts.values()], stop), stop, stopDetails, usage };
}
