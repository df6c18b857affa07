import type { MessageCreateParamsStreaming, ThinkingConfigParam } from "@anthropic-ai/sdk/resources/messages";
import { hasImages, type Message } from "../session/content.ts";
import type { ModelTraits } from "./endpoint.ts";
import { EFFORTS, type Effort, type ModelRequest } from "./provider.ts";

const CACHE_MARK = { type: "ephemeral" } as const;
const MIN_THINKING_BUDGET = 1024;
const THINKING_BUDGETS: Record<Effort, number> = { low: 2048, medium: 8192, high: 16_384, xhigh: 24_576, max: 32_000 };

function thinkingParam(model: ModelTraits, effort: Effort, maxTokens: number): ThinkingConfigParam | undefined {
  switch (model.thinking) {
    case "none":
      return undefined;
    case "disabled":
      return { type: "disabled" };
    case "adaptive":
      // New models put their notes between tool calls in thinking blocks, which are empty unless asked for.
      return { type: "adaptive", display: "summarized" };
    case "enabled": {
      const budget = Math.min(THINKING_BUDGETS[effort], Math.floor(maxTokens / 2));
      return budget >= MIN_THINKING_BUDGET ? { type: "enabled", budget_tokens: budget } : undefined;
    }
  }
}

/** The highest level that the model has, up to the one asked for. */
function supportedEffort(model: ModelTraits, wanted: Effort): Effort | undefined {
  return model.efforts.findLast((effort) => EFFORTS.indexOf(effort) <= EFFORTS.indexOf(wanted));
}

/**
 * The last user message is marked to write the cache. So is the one that ended the previous request, because a read
 * looks back only 20 blocks from a mark.
 */
function wireMessages(messages: readonly Message[]): object[] {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  const marks = [
    messages.length - 1,
    messages.findLastIndex(({ role }, index) => role === "user" && index < lastReply),
  ];
  return messages.map((message, index) => {
    const { role, content } = message;
    if (role === "user") {
      if (!marks.includes(index)) return message;
      return { role, content: [...content.slice(0, -1), { ...content.at(-1), cache_control: CACHE_MARK }] };
    }
    if (!content.some((block) => block.type === "opaque")) return message;
    return { role, content: content.map((block) => (block.type === "opaque" ? block.block : block)) };
  });
}

/** The API refuses half of a surrogate pair, which JSON writes as an escape. */
function wellFormedJson(value: object): string {
  const json = JSON.stringify(value);
  if (!json.includes("\\ud")) return json;
  return JSON.stringify(value, (_key, part: unknown) => (typeof part === "string" ? part.toWellFormed() : part));
}

/** The JSON of a request. The same conversation always gives the same prefix. */
export function requestBody(request: ModelRequest, model: ModelTraits): Buffer {
  const maxTokens = Math.min(request.maxTokens ?? model.maxOutput, model.maxOutput);
  const effort = request.effort && supportedEffort(model, request.effort);
  const parameters: Omit<MessageCreateParamsStreaming, "messages"> = {
    model: model.id,
    max_tokens: maxTokens,
    stream: true,
    thinking: thinkingParam(model, request.effort ?? "medium", maxTokens),
    output_config: effort && { effort },
    system: request.system.trim() ? [{ type: "text", text: request.system, cache_control: CACHE_MARK }] : undefined,
    tools: request.tools.length
      ? request.tools.map((tool) => ({ ...tool, input_schema: { ...tool.input_schema, type: "object" } }))
      : undefined,
  };
  const messages = wireMessages(request.messages);
  if (!request.messages.some(hasImages)) return Buffer.from(wellFormedJson({ ...parameters, messages }));
  // One Chinese character doubles the size of a string, so images are kept out of the one that holds the rest.
  const pieces = messages.map((message, index) => (index > 0 ? "," : "") + wellFormedJson(message));
  const head = `${wellFormedJson(parameters).slice(0, -1)},"messages":[`;
  return Buffer.concat([head, ...pieces, "]}"].map((piece) => Buffer.from(piece)));
}
