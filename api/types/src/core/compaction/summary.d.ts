import type { Scope } from "../plugins/scope.ts";
import { type TextBlock } from "../session/content.ts";
import type { SessionNode } from "../session/nodes.ts";
export declare function summaryBlock(summary: string): TextBlock;
/** The summary in a compaction, if its strategy wrote one. */
export declare function summaryOf(node: SessionNode<"compaction">): string | undefined;
/** Logs a new wording as one more compaction, so that it can be undone like any other. */
export declare function editSummary(scope: Scope, node: SessionNode<"compaction">, summary: string): void;
