import type { Usage } from "../session/content.ts";
import { EFFORTS, type Effort, type Price } from "./provider.ts";

export const DEFAULT_MODEL = "claude-opus-5-6";

export interface KnownModel {
  id: string;
  contextWindow: number;
  maxOutput: number;
  /** `enabled` takes a token budget. */
  thinking: "adaptive" | "enabled";
  efforts: readonly Effort[];
  /** Absent where none is published. */
  price?: Price;
}

const CURRENT = { contextWindow: 1_000_000, maxOutput: 128_000, thinking: "adaptive", efforts: EFFORTS } as const;
const V4_6 = { ...CURRENT, efforts: ["low", "medium", "high", "max"] } as const;
const V4_5 = { contextWindow: 200_000, maxOutput: 64_000, thinking: "enabled", efforts: [] } as const;
const OPUS_4 = { input: 5, output: 25, cacheRead: 0.5 };

/**
 * Within a family the newest comes first, and the family's name is its alias.
 * The cache-read prices of Sonnet 5.6 and Fable 5.2 assume the same share of the input price as their predecessors.
 */
export const KNOWN_MODELS: readonly KnownModel[] = [
  { id: "claude-opus-5-6", ...CURRENT, price: { input: 4, output: 20, cacheRead: 0.2 } },
  { id: "claude-sonnet-5-6", ...CURRENT, price: { input: 2, output: 10, cacheRead: 0.1 } },
  {
    id: "claude-haiku-5-5",
    ...CURRENT,
    price: { input: 0.1, output: 0.5, cacheRead: 0.01, long: { above: 100_000, factor: 5 } },
  },
  { id: "claude-fable-5-2", ...CURRENT, price: { input: 8, output: 40, cacheRead: 0.2 } },
  { id: "claude-opus-5-5", ...CURRENT, price: { input: 4, output: 20, cacheRead: 0.2 } },
  { id: "claude-sonnet-5-5", ...CURRENT, price: { input: 2, output: 10, cacheRead: 0.1 } },
  { id: "claude-fable-5-1", ...CURRENT, price: { input: 10, output: 50, cacheRead: 0.25 } },
  { id: "claude-opus-5", ...CURRENT, price: OPUS_4 },
  { id: "claude-sonnet-5", ...CURRENT, price: { input: 2, output: 10, cacheRead: 0.2 } },
  { id: "claude-fable-5", ...CURRENT, price: { input: 10, output: 50, cacheRead: 1 } },
  { id: "claude-opus-4-8", ...CURRENT, price: OPUS_4 },
  { id: "claude-opus-4-7", ...CURRENT, price: OPUS_4 },
  { id: "claude-opus-4-6", ...V4_6, price: OPUS_4 },
  { id: "claude-sonnet-4-6", ...V4_6, maxOutput: 64_000, price: { input: 3, output: 15, cacheRead: 0.3 } },
  { id: "claude-opus-4-5", ...V4_5, efforts: ["low", "medium", "high"], price: OPUS_4 },
  { id: "claude-sonnet-4-5", ...V4_5, price: { input: 3, output: 15, cacheRead: 0.3 } },
  { id: "claude-haiku-4-5", ...V4_5, price: { input: 1, output: 5, cacheRead: 0.1 } },
];

/** The full id for "opus", "opus-5-5" or Claude Code's "sonnet[1m]". Any other name stays as it is. */
export function fullModelId(name: string): string {
  const bare = name.replace(/\[1m\]$/, "");
  const alias = bare === "opusplan" || bare === "default" ? "opus" : bare;
  const known = KNOWN_MODELS.find(({ id }) => id === `claude-${alias}` || id.split("-")[1] === alias);
  return known?.id ?? bare;
}

/** Also finds a dated id, and one behind a gateway's prefix. A newer Claude is taken to be like the current ones. */
export function knownModel(id: string): KnownModel | undefined {
  const name = /claude-[a-z]+-\d(-\d(?!\d))?/.exec(id)?.[0];
  const listed = KNOWN_MODELS.find((model) => model.id === name);
  return listed ?? (name && /^claude-[a-z]+-[5-9]/.test(name) ? { id, ...CURRENT } : undefined);
}

const CACHE_WRITE_FACTOR = 1.25;

export function inputTokens(usage: Usage): number {
  return usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens;
}

export function costOf(usage: Usage, price: Price): number {
  const factor = price.long && inputTokens(usage) > price.long.above ? price.long.factor : 1;
  const input = (usage.input_tokens + usage.cache_creation_input_tokens * CACHE_WRITE_FACTOR) * price.input;
  return (
    (factor * (input + usage.cache_read_input_tokens * price.cacheRead + usage.output_tokens * price.output)) / 1e6
  );
}
