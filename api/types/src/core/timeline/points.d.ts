import { UserError } from "../errors.ts";
import type { NodeId, SessionNode } from "../session/nodes.ts";
import type { TimelineContext } from "./context.ts";
import type { MarkPoint, Point, PromptPoint } from "./types.ts";
/** The source of the note that follows a rewind into the middle of a reply's tool calls. */
export declare const MID_REPLY_NOTE = "rewind-step";
/** The source of a merge's note is this, followed by the id of its move. */
export declare const MERGE_NOTE = "merge:";
/** The prompts, bookmarks and merges on the path that ends at `head`, oldest first. */
export declare function pointsOn(context: TimelineContext, head: NodeId | null): (PromptPoint | MarkPoint)[];
/** A prompt of the live path, without its steps, which is cheaper than listing every point. */
export declare function promptPointOf(context: TimelineContext, id: NodeId): PromptPoint | undefined;
export declare function mergePoint({ ledger }: TimelineContext, node: SessionNode): MarkPoint | undefined;
/** The ends of the paths that this session has left, newest first. */
export declare function abandonedTips(context: TimelineContext): MarkPoint[];
/** The point that `ref` names: an id or its start, a prompt's number, or a bookmark's label. */
export declare function findPoint(context: TimelineContext, ref: string): Point | undefined;
export declare function unknownPoint(ref: string): UserError;
