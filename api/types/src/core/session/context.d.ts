import type { SessionNode } from "./nodes.ts";
/** A node that the model sees. A compaction stands where the range that it replaces stood. */
export type ContextNode = SessionNode<"prompt" | "reply" | "result" | "note" | "compaction">;
export interface ContextItem {
  node: ContextNode;
  /** The node's own place on the path. */
  position: number;
  /** The first and last place on the path that it stands for. */
  start: number;
  end: number;
}
/** What a path gives the model, after compactions. */
export interface Context {
  setup: SessionNode<"setup"> | undefined;
  items: ContextItem[];
  /** Thinking logged before this place was signed over a history that has changed since. */
  thinkingFrom: number;
  /** The API has rejected the images logged before this place. */
  imagesFrom: number;
  /** The API has rejected the thinking logged before this place. */
  rejectedThinkingFrom: number;
}
/** Reads heads only, but for the bodies of compactions. */
export declare function contextOf(path: readonly SessionNode[]): Context;
