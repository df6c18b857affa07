import { randomUUID } from "node:crypto";
import type { NodeId } from "./nodes.ts";

export function newSessionId(): string {
  return randomUUID();
}

/** Short enough to type. It starts with a letter, so that it is never taken for a prompt's number. */
export function newNodeId(taken: { has(id: NodeId): boolean }): NodeId {
  const id = randomUUID().slice(0, 8);
  return /^[a-f]/.test(id) && !taken.has(id) ? id : newNodeId(taken);
}
