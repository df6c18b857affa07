import type { Message, ReplyBlock, ToolSpec, Usage } from "../session/content.ts";

export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  /** Above this many input tokens, a request costs `factor` times as much. */
  long?: { above: number; factor: number };
}

export interface ModelInfo {
  /** The full id, for an alias such as "opus" too. */
  id: string;
  contextWindow: number;
  maxOutput: number;
  efforts: readonly Effort[];
  /** The endpoint rejects tool calls that lack their thinking, so thinking is never left out. */
  keepsThinking: boolean;
  /** Absent if it is not known. */
  price?: Price | undefined;
}

export interface ModelRequest {
  model: string;
  effort?: Effort;
  maxTokens?: number;
  system: string;
  tools: readonly ToolSpec[];
  /** Images are in base64 form. A provider must not change these objects. */
  messages: readonly Message[];
}

export type StreamEvent =
  | { type: "text" | "thinking"; text: string }
  /** The model has begun to write a tool call. */
  | { type: "toolStart"; id: string; name: string }
  /** The attempt failed, and what it streamed is void. The next one starts in `delayMs`. */
  | { type: "retry"; attempt: number; maxAttempts: number; delayMs: number; reason: string };

export interface ModelReply {
  model: string;
  /** Whole blocks only, with no blank text: a tool call that was cut off is not among them. */
  content: ReplyBlock[];
  /** The API's stop reason. */
  stop: string;
  /** Why the model refused, if it said. */
  stopDetails?: string;
  usage: Usage;
  /** In US dollars; absent if the price is unknown. */
  cost?: number;
}

export interface StreamOptions {
  signal: AbortSignal;
  onEvent(event: StreamEvent): void;
}

export interface Provider {
  name: string;
  describe(model: string): ModelInfo;
  /** The models to offer in a picker. */
  models(): readonly ModelInfo[];
  /** Loads what the first request needs, without contacting anything. */
  prepare?(): Promise<void>;
  /** A prompt is being typed, so it may connect. It is called at each key. */
  anticipate?(): void;
  /** The keys that it has read, which must be kept out of logs. */
  secrets?(): readonly string[];
  /** Retries what can be retried. Throws a ModelError, or the signal's reason once it is aborted. */
  stream(request: ModelRequest, options: StreamOptions): Promise<ModelReply>;
}
