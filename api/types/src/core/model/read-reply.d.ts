import type { RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages";
import type { ModelReply, StreamEvent } from "./provider.ts";
/** The stream did not amount to a whole reply. Another attempt may. */
export declare class BrokenReplyError extends Error {}
/** Gathers a stream into a reply. Compatible endpoints leave out some fields that the SDK's types promise. */
export declare function readReply(
  events: AsyncIterable<RawMessageStreamEvent>,
  onEvent: (event: StreamEvent) => void,
): Promise<Omit<ModelReply, "model">>;
