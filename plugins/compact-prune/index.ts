import { blockTokens, type CompactRange, definePlugin, type Message, textBlock } from "timeloom/plugin";

const DROPPED = "[This output was dropped to save context. Make the call again if you need it.]";
/** Dropping less than this would save nothing. */
const SMALL_TOKENS = 60;

function resultIds(messages: readonly Message[]): string[] {
  return messages.flatMap(({ content }) =>
    content.flatMap((block) => (block.type === "tool_result" ? [block.tool_use_id] : [])),
  );
}

function prune({ messages, pinned }: CompactRange, keepRecent: number, recentTokens: number): Message[] {
  const kept = new Set(resultIds(pinned));
  const results = messages.flatMap(({ content }) => content.filter((block) => block.type === "tool_result"));
  let room = recentTokens;
  for (const result of results.toReversed().slice(0, keepRecent)) {
    room -= blockTokens(result);
    if (room >= 0) kept.add(result.tool_use_id);
  }
  return messages.map((message) => {
    if (message.role !== "user") return message;
    const content = message.content.map((block) =>
      block.type === "tool_result" && !kept.has(block.tool_use_id) && blockTokens(block) > SMALL_TOKENS
        ? { ...block, content: [textBlock(DROPPED)] }
        : block,
    );
    return { role: "user", content };
  });
}

export default definePlugin<{ keepRecent: number }>({
  name: "compact-prune",
  options: {
    type: "object",
    properties: {
      keepRecent: { type: "integer", minimum: 0, default: 3, description: "How many of the newest results stay." },
    },
    additionalProperties: false,
  },
  setup(app, { keepRecent }): void {
    app.addCompactor({
      name: "prune",
      compact: (range, scope) => {
        // When the user asks between turns, the model has already acted on every result.
        const recent = range.automatic ? keepRecent : 0;
        return prune(range, recent, scope.provider.describe(scope.model).contextWindow / 4);
      },
    });
  },
});
