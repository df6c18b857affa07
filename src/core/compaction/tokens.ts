import { inputTokens } from "../model/models.ts";
import type { Scope } from "../plugins/scope.ts";
import type { Message } from "../session/content.ts";
import { unreadBytes } from "../session/logged-node.ts";
import { nodeMessages } from "../session/messages.ts";
import type { NodeBody, SessionNode } from "../session/nodes.ts";
import type { Sequence } from "../session/shelved-list.ts";

// Sizes come from the API's own count at the last reply. Only what came after it is estimated.

/** About right for code, English and Chinese alike. */
const BYTES_PER_TOKEN = 3;
const IMAGE_TOKENS = 1600;
const BLOCK_TOKENS = 4;

export type AnyBlock = Message["content"][number];

export function textTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function blockTokens(block: AnyBlock): number {
  switch (block.type) {
    case "text":
      return BLOCK_TOKENS + textTokens(block.text);
    case "thinking":
      return BLOCK_TOKENS + textTokens(block.thinking);
    case "image":
      return IMAGE_TOKENS;
    case "tool_result":
      return block.content.reduce((sum, inner) => sum + blockTokens(inner), BLOCK_TOKENS);
    default:
      return textTokens(JSON.stringify(block));
  }
}

export function messageTokens(messages: readonly Message[]): number {
  let sum = 0;
  for (const { content } of messages) for (const block of content) sum += blockTokens(block);
  return sum;
}

/** By body, so that an estimate goes when its body is released. */
const estimates = new WeakMap<NodeBody, number>();

export function nodeTokens(node: SessionNode): number {
  if (node.kind === "data" || node.kind === "omit") return 0;
  return estimates.getOrInsertComputed(node.body, () =>
    node.kind === "setup" ? textTokens(JSON.stringify(node.body)) : messageTokens(nodeMessages(node)),
  );
}

function countedTokens(node: SessionNode): number | undefined {
  if (node.kind === "compaction") return node.tokensAfter;
  const input = node.kind === "reply" && node.usage ? inputTokens(node.usage) : 0;
  return node.kind === "reply" && node.usage && input > 0 ? input + node.usage.output_tokens : undefined;
}

/** The last total of each path, and the node that it ended at then. The live path is one object that grows. */
const totals = new WeakMap<Sequence<SessionNode>, { end: SessionNode | undefined; tokens: number }>();

/** An imported session has no counts at all, so bodies are judged by their size and not parsed for this. */
function pathTokens(path: Sequence<SessionNode>): number {
  const known = totals.get(path);
  let tokens = 0;
  path.findLast((node) => {
    const counted = node === known?.end ? known.tokens : countedTokens(node);
    const bytes = node.kind === "data" ? undefined : unreadBytes(node);
    tokens += counted ?? (bytes === undefined ? nodeTokens(node) : Math.ceil(bytes / BYTES_PER_TOKEN));
    return counted !== undefined;
  });
  totals.set(path, { end: path.at(-1), tokens });
  return tokens;
}

export interface ContextUse {
  tokens: number;
  window: number;
  /** Automatic compaction starts here. */
  limit: number;
}

/** Room for the summary itself, whatever the threshold. */
const RESERVE_TOKENS = 16_000;

/** How full the window is. It is quick enough for every frame. */
export function contextUse(scope: Scope): ContextUse {
  const tokens = pathTokens(scope.session.live);
  const window = scope.provider.describe(scope.model).contextWindow;
  const reserve = Math.min(RESERVE_TOKENS, window / 10);
  const limit = Math.floor(Math.min(window * scope.settings.current.compaction.threshold, window - reserve));
  return { tokens, window, limit };
}
