import type { ModelRequest } from "../model/provider.ts";
import type { Scope } from "../plugins/scope.ts";
import type { Message } from "../session/content.ts";
import { type Context, type ContextItem } from "../session/context.ts";
import type { SessionNode } from "../session/nodes.ts";
import type { CompactOptions } from "./types.ts";
/** A standing text, which the agent sends again once a compaction has dropped it. */
export declare function isReminder({ node }: ContextItem): boolean;
/** A run of what the model sees, chosen for compaction. */
export declare class Selection {
  #private;
  readonly context: Context;
  readonly items: readonly ContextItem[];
  readonly first: ContextItem;
  readonly last: ContextItem;
  constructor(scope: Scope, { from, upTo }: CompactOptions);
  /** Whether the conversation still runs through it. */
  get isLive(): boolean;
  messages(): Message[];
  /** Read from the path, since an earlier compaction may hold the turn. */
  pinnedMessages(): Message[];
  /** The newest prompt, if the selection holds it. */
  openPrompt(): SessionNode<"prompt"> | undefined;
  request(): Promise<ModelRequest>;
}
