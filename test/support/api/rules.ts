import { blocksOf, isThinking, turnsOf, type WireBlock, type WireBody } from "./request.ts";

const FIELDS: Record<string, string[]> = {
  text: ["text", "citations"],
  image: ["source"],
  tool_use: ["id", "name", "input", "caller", "toolset_name"],
  tool_result: ["tool_use_id", "content", "is_error"],
  thinking: ["thinking", "signature"],
  redacted_thinking: ["data"],
};
const ROLE_OF: Record<string, string> = { image: "user", tool_result: "user", tool_use: "assistant" };

function hasLoneSurrogate(value: unknown): boolean {
  if (typeof value === "string") return !value.isWellFormed();
  return typeof value === "object" && value !== null && Object.values(value).some(hasLoneSurrogate);
}

function* parameterProblems(body: WireBody): Generator<string> {
  if (typeof body.model !== "string" || !body.model) yield "model: Field required";
  if (!Number.isInteger(body.max_tokens) || body.max_tokens < 1) yield "max_tokens: must be a positive integer";
  if (!Array.isArray(body.messages) || body.messages.length === 0) yield "messages: at least one message is required";
  for (const name of ["temperature", "top_p", "top_k"]) if (name in body) yield `${name}: is not supported`;
  if (body.tool_choice?.type === "any" || body.tool_choice?.type === "tool") yield "tool_choice: cannot be forced";
  if (hasLoneSurrogate(body)) yield "The request body is not valid JSON: no low surrogate in string";

  const { thinking, model } = body;
  const budgeted = /^claude-(haiku|opus)-4-5/.test(model);
  if (model.startsWith("claude-") && body.max_tokens > (budgeted ? 64_000 : 128_000)) yield "max_tokens: too large";
  if (budgeted && thinking?.type === "adaptive") yield "thinking.type: adaptive is not supported on this model";
  if (/^claude-[a-z]+-(5|4-[78])/.test(model) && thinking?.type === "enabled") yield "thinking.type: use adaptive";
  if (/^claude-(opus-5-|sonnet-5-|fable|mythos)/.test(model) && thinking?.type === "disabled") {
    yield "thinking.type: disabled is not supported on this model";
  }
  const budget = thinking?.budget_tokens ?? 0;
  if (thinking?.type === "enabled" && (budget < 1024 || budget >= body.max_tokens)) {
    yield "thinking.budget_tokens: must be at least 1024 and less than max_tokens";
  }
  if (model.startsWith("claude-haiku-4-5") && body.output_config?.effort) yield "effort: not supported on this model";

  const names = (body.tools ?? []).map((tool) => tool.name);
  if (new Set(names).size < names.length) yield "tools: Tool names must be unique";
  for (const tool of body.tools ?? []) {
    if (!/^[\w-]{1,64}$/.test(tool.name)) yield `tools: the name ${tool.name} does not match ^[a-zA-Z0-9_-]{1,64}$`;
    if (tool.input_schema?.type !== "object") yield `tools: input_schema.type of ${tool.name} must be "object"`;
  }
}

function* blockProblems(block: WireBlock, role: string): Generator<string> {
  const fields = FIELDS[block.type];
  if (!fields && block.type !== "server_tool_use") yield `unknown block type ${block.type}`;
  const extra = fields && Object.keys(block).find((key) => !["type", "cache_control", ...fields].includes(key));
  if (extra) yield `${block.type}.${extra}: Extra inputs are not permitted`;
  if ((isThinking(block) ? "assistant" : (ROLE_OF[block.type] ?? role)) !== role) {
    yield `${block.type} blocks cannot be in ${role} messages`;
  }
  if (block.type === "text" && !block.text?.trim()) yield "text content blocks must contain non-whitespace text";
  if (isThinking(block) && block.cache_control) yield "cache_control cannot be set on thinking blocks";
  if (block.type === "tool_use" && !/^[\w-]+$/.test(block.id ?? "")) yield "tool_use.id: must match ^[a-zA-Z0-9_-]+$";
  if (block.type === "image") {
    if (block.source?.type !== "base64" || !block.source.data) yield "image.source: base64 data is required";
    if ((block.source?.data?.length ?? 0) > 10 * 2 ** 20) yield "image.source.base64: image exceeds 10 MB maximum";
  }
  if (block.type === "tool_result") {
    if (block.is_error && !block.content?.length) yield "tool_result: content cannot be empty if `is_error` is true";
    for (const inner of blocksOf(block.content || undefined)) yield* blockProblems(inner, role);
  }
}

function* messageProblems(body: WireBody, continuesPause: boolean): Generator<string> {
  for (const [index, { role, content }] of body.messages.entries()) {
    if (role !== "user" && role !== "assistant") yield `messages.${index}: unexpected role ${role}`;
    if (content.length === 0) yield `messages.${index}: all messages must have non-empty content`;
    for (const block of blocksOf(content)) {
      for (const problem of blockProblems(block, role)) yield `messages.${index}: ${problem}`;
    }
  }
  const turns = turnsOf(body);
  if (turns[0]?.role !== "user") yield "messages: the first message must use the user role";
  if (turns.at(-1)?.role !== "user" && !continuesPause) yield "This model does not support assistant message prefill";

  const seen = new Set<string | undefined>();
  let open = new Set<string | undefined>();
  for (const [index, { content }] of turns.entries()) {
    for (const [position, block] of content.entries()) {
      if (block.type !== "tool_result") continue;
      if (!open.delete(block.tool_use_id)) yield `messages.${index}: unexpected tool_use_id ${block.tool_use_id}`;
      if (position > 0 && content[position - 1]?.type !== "tool_result") {
        yield `messages.${index}: tool_result blocks must come first`;
      }
    }
    if (open.size > 0) yield `messages.${index}: tool_use ids were found without tool_result blocks: ${[...open]}`;
    open = new Set();
    for (const { id } of content.filter((block) => block.type === "tool_use")) {
      if (seen.has(id)) yield `messages.${index}: tool_use ids must be unique: ${id}`;
      seen.add(id);
      open.add(id);
    }
  }
  for (const block of blocksOf(body.system)) yield* blockProblems(block, "system");
  const parts = [body, ...(body.tools ?? []), ...blocksOf(body.system), ...turns.flatMap((turn) => turn.content)];
  if (parts.filter((part) => part.cache_control).length > 4) yield "A maximum of 4 blocks may have cache_control";
}

/** The first reason for which the API would answer 400, apart from thinking signatures and length. */
export function brokenRule(body: WireBody, continuesPause: boolean): string | undefined {
  return parameterProblems(body).next().value ?? messageProblems(body, continuesPause).next().value;
}
