import type { NodeId, SessionNode } from "./nodes.ts";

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
export function contextOf(path: readonly SessionNode[]): Context {
  const context: Context = { setup: undefined, items: [], thinkingFrom: 0, imagesFrom: 0, rejectedThinkingFrom: 0 };
  const itemsById = new Map<NodeId, ContextItem>();
  for (const [position, node] of path.entries()) {
    if (node.kind === "data") continue;
    if (node.kind === "setup" || node.kind === "omit") {
      context.thinkingFrom = position;
      if (node.kind === "setup") context.setup = node;
      else if (node.blocks === "images") context.imagesFrom = position;
      else context.rejectedThinkingFrom = position;
      continue;
    }
    const item: ContextItem = { node, position, start: position, end: position };
    if (node.kind !== "compaction") context.items.push(item);
    else {
      const start = itemsById.get(node.from)?.start ?? path.findIndex(({ id }) => id === node.from);
      const end = itemsById.get(node.to)?.end ?? path.findIndex(({ id }) => id === node.to);
      if (start < 0 || end < start) continue;
      const before = context.items.filter((other) => other.start < start);
      const after = context.items.filter((other) => other.start >= start && other.end > end);
      context.items = [...before, Object.assign(item, { start, end }), ...after];
      // Thinking must be an unbroken run, so once some is void, all that is older goes with it.
      const keepsReplies =
        after.some((other) => other.node.kind === "reply") ||
        node.body.replacement.some((message) => message.role === "assistant");
      if (keepsReplies) context.thinkingFrom = position;
    }
    itemsById.set(node.id, item);
  }
  return context;
}
