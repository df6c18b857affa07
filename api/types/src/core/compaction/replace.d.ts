import type { SessionNode } from "../session/nodes.ts";
import type { CompactingScope } from "./compact.ts";
import type { CompactOptions } from "./types.ts";
/** Runs a compactor, and logs its result as one node. Until then nothing has changed. */
export declare function replaceRange(
  scope: CompactingScope,
  options: CompactOptions,
  automatic: boolean,
): Promise<SessionNode<"compaction">>;
