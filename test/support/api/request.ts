import { createHash, type Hash } from "node:crypto";

export interface WireBlock {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  is_error?: boolean;
  content?: string | WireBlock[];
  source?: { type: string; media_type?: string; data?: string };
  cache_control?: unknown;
}

interface WireMessage {
  role: string;
  content: string | WireBlock[];
}

export interface WireBody {
  model: string;
  max_tokens: number;
  stream?: boolean;
  system?: string | WireBlock[];
  tools?: { name: string; description?: string; input_schema?: { type?: string }; cache_control?: unknown }[];
  messages: WireMessage[];
  thinking?: { type: string; budget_tokens?: number; display?: string };
  output_config?: { effort?: string };
  tool_choice?: { type: string };
  cache_control?: unknown;
}

export function blocksOf(content: string | WireBlock[] | undefined): WireBlock[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

/** The text in `content`, with that of tool results. */
export function wireText(content: string | WireBlock[] | undefined): string {
  return blocksOf(content)
    .flatMap((block) => block.text ?? (block.type === "tool_result" ? wireText(block.content) : []))
    .join("\n");
}

/** The API reads consecutive messages of one role as one. */
export function turnsOf(body: WireBody): { role: string; content: WireBlock[] }[] {
  const turns: { role: string; content: WireBlock[] }[] = [];
  for (const { role, content } of body.messages) {
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...blocksOf(content));
    else turns.push({ role, content: [...blocksOf(content)] });
  }
  return turns;
}

/** JSON in which neither the order of keys nor cache marks count. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (key, inner) => {
    if (key === "cache_control") return undefined;
    if (typeof inner !== "object" || inner === null || Array.isArray(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

export const newHash = (): Hash => createHash("sha256");
export const digest = (hash: Hash): string => hash.copy().digest("hex").slice(0, 16);
export const isThinking = (block: WireBlock): boolean => block.type.endsWith("thinking");
