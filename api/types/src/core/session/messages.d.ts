import { type Message } from "./content.ts";
import type { Context, ContextNode } from "./context.ts";
/** What one node says, before calls and results are paired. */
export declare function nodeMessages(node: ContextNode): readonly Message[];
/** With `keepsThinking`, only thinking that the endpoint itself has rejected is left out. Images stay as logged. */
export declare function toMessages(
  context: Context,
  {
    keepsThinking,
  }?: {
    keepsThinking?: boolean | undefined;
  },
): Message[];
