import type { Hooks } from "../hooks/catalogue.ts";
import type { Scope } from "../plugins/scope.ts";
import type { SessionNode } from "../session/nodes.ts";
import type { CompactOptions } from "./types.ts";
export interface CompactingScope extends Scope {
  readonly hooks: Hooks;
  setActivity(label: string | undefined): void;
}
export declare function compact(
  scope: CompactingScope,
  options?: CompactOptions,
  automatic?: boolean,
): Promise<SessionNode<"compaction">>;
/** Compacts if the window is nearly full, or if the API has just said that it `overflowed`. Says whether it did. */
export declare function autoCompact(
  scope: CompactingScope,
  {
    signal,
    overflowed,
  }: {
    signal: AbortSignal;
    overflowed: boolean;
  },
): Promise<boolean>;
