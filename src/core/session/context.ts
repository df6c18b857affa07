import type { NodeId, SessionNode } from "./nodes.ts";
import type { Sequence } from "./shelved-list.ts";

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

/** How much of a path has been folded. The live path is one object that grows, so each node is read once. */
interface Fold {
  context: Context;
  length: number;
}

const folds = new WeakMap<Sequence<SessionNode>, Fold>();

/** Reads heads only, but for the bodies of compactions. */
export function contextOf(path: Sequence<SessionNode>): Context {
  const fold = folds.get(path) ?? {
    context: { setup: undefined, items: [], thinkingFrom: 0, imagesFrom: 0, rejectedThinkingFrom: 0 },
    length: 0,
  };
  folds.set(path, fold);
  for (const node of path.slice(fold.length)) addNode(fold.context, node, fold.length++, path);
  return { ...fold.context, items: [...fold.context.items] };
}

function addNode(context: Context, node: SessionNode, position: number, path: Sequence<SessionNode>): void {
  if (node.kind === "data") return;
  if (node.kind === "setup" || node.kind === "omit") {
    context.thinkingFrom = position;
    if (node.kind === "setup") context.setup = node;
    else if (node.blocks === "images") context.imagesFrom = position;
    else context.rejectedThinkingFrom = position;
    return;
  }
  if (node.kind !== "compaction") {
    context.items.push({ node, position, start: position, end: position });
    return;
  }
  const edge = (id: NodeId, side: "start" | "end"): number =>
    context.items.find((item) => item.node.id === id)?.[side] ?? path.findLastIndex((other) => other.id === id);
  const [start, end] = [edge(node.from, "start"), edge(node.to, "end")];
  if (start < 0 || end < start) return;
  const before = context.items.filter((other) => other.start < start);
  const after = context.items.filter((other) => other.start >= start && other.end > end);
  context.items = [...before, { node, position, start, end }, ...after];
  // Thinking must be an unbroken run, so once some is void, all that is older goes with it.
  const keepsReplies =
    after.some((other) => other.node.kind === "reply") ||
    node.body.replacement.some((message) => message.role === "assistant");
  if (keepsReplies) context.thinkingFrom = position;
}
