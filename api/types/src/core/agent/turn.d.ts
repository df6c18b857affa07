import type { ModelReply } from "../model/provider.ts";
import type { PromptOptions, TurnResult } from "../plugins/scope.ts";
import type { NodeId } from "../session/nodes.ts";
import { type Live } from "./live.ts";
import type { Runner } from "./runner.ts";
/** One prompt, and the requests and tool calls that follow from it. */
export declare class Turn {
  #private;
  /** The node of its prompt, once that is logged. */
  promptId: NodeId | undefined;
  constructor(runner: Runner, live: Live, signal: AbortSignal, options: PromptOptions);
  /** Adds a request that was made on its behalf, a subagent's or a compaction's too. */
  count({ usage, cost }: Pick<ModelReply, "usage" | "cost">): void;
  runPrompt(text: string, typed: boolean): Promise<TurnResult>;
  /** A `!command`: the user's own, so it needs neither approval nor the model. */
  runShell(command: string): Promise<TurnResult>;
}
