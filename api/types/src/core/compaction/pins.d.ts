import type { Scope } from "../plugins/scope.ts";
import type { NodeId } from "../session/nodes.ts";
/** The prompts whose turns every compaction keeps word for word. */
export declare function pinnedTurns(scope: Scope): NodeId[];
export declare function setPinned(scope: Scope, prompt: NodeId, pinned: boolean): void;
