import type { NodeId } from "./nodes.ts";
export declare function newSessionId(): string;
/** Short enough to type. It starts with a letter, so that it is never taken for a prompt's number. */
export declare function newNodeId(taken: ReadonlyMap<NodeId, unknown>): NodeId;
