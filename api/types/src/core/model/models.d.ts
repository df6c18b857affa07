import type { Usage } from "../session/content.ts";
import { type Effort, type Price } from "./provider.ts";
export declare const DEFAULT_MODEL = "claude-opus-5-6";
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
/**
 * Within a family the newest comes first, and the family's name is its alias.
 * The cache-read prices of Sonnet 5.6 and Fable 5.2 assume the same share of the input price as their predecessors.
 */
export declare const KNOWN_MODELS: readonly KnownModel[];
/** The full id for "opus", "opus-5-5" or Claude Code's "sonnet[1m]". Any other name stays as it is. */
export declare function fullModelId(name: string): string;
/** Also finds a dated id, and one behind a gateway's prefix. A newer Claude is taken to be like the current ones. */
export declare function knownModel(id: string): KnownModel | undefined;
export declare function inputTokens(usage: Usage): number;
export declare function costOf(usage: Usage, price: Price): number;
