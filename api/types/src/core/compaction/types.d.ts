import type { ModelRequest } from "../model/provider.ts";
import type { Scope } from "../plugins/scope.ts";
import type { Message } from "../session/content.ts";
import type { NodeId } from "../session/nodes.ts";
/** With neither `from` nor `upTo`, the whole conversation is compacted. */
export interface CompactOptions {
  /** This prompt and all that follows it. */
  from?: NodeId | undefined;
  /** All that comes before this prompt. */
  upTo?: NodeId | undefined;
  /** What the result should keep above all. */
  focus?: string | undefined;
  /** The name of a compactor; `compaction.strategy` by default. */
  strategy?: string | undefined;
  signal?: AbortSignal | undefined;
}
/** The part of a conversation that a compactor replaces. */
export interface CompactRange {
  /** Its turns, without the standing instructions, which are sent again afterwards. Images are in their stored form. */
  messages: readonly Message[];
  /** The messages of its pinned turns. Those that the result lacks are put back in front of it. */
  pinned: readonly Message[];
  /** Earlier turns stay as they are. */
  followsOthers: boolean;
  focus: string | undefined;
  /** The window filled. Otherwise the user asked. */
  automatic: boolean;
  signal: AbortSignal;
  /** The session's request, cut at the end of the range. With a message added, it still hits the prompt cache. */
  request(): Promise<ModelRequest>;
}
export interface Compactor {
  name: string;
  /** Gives a summary, or the messages to send in place of the range. A result that is empty or no smaller is refused. */
  compact(range: CompactRange, scope: Scope): Promise<string | readonly Message[]> | string | readonly Message[];
}
