import type { Scope } from "../plugins/scope.ts";
import type { Message } from "../session/content.ts";
import type { SessionNode } from "../session/nodes.ts";
export type AnyBlock = Message["content"][number];
export declare function textTokens(text: string): number;
export declare function blockTokens(block: AnyBlock): number;
export declare function messageTokens(messages: readonly Message[]): number;
export declare function nodeTokens(node: SessionNode): number;
export interface ContextUse {
  tokens: number;
  window: number;
  /** Automatic compaction starts here. */
  limit: number;
}
/** How full the window is. It is quick enough for every frame. */
export declare function contextUse(scope: Scope): ContextUse;
