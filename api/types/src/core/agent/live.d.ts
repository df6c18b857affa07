import type { StreamEvent } from "../model/provider.ts";
/** A call that has no result yet. */
export interface LiveCall {
  tool: string;
  title: string;
  startedAt: number;
  /** It waits for the user's approval. */
  waiting: boolean;
  /** The end of its output so far. */
  output: string;
}
export declare function addLiveOutput(call: LiveCall, text: string): void;
/** What a running turn has that is not in the log yet. */
export declare class Live {
  readonly startedAt: number;
  /** By the id of the tool call. */
  readonly calls: Map<string, LiveCall>;
  /** The prompt, while hooks hold it back from the log. */
  prompt: string | undefined;
  /** The reply that is streaming. Both only grow, until they are emptied. */
  text: string;
  thinking: string;
  /** The tool whose call the model is writing. */
  writing: string | undefined;
  /** Set from a failed attempt until the next one streams. `at` is when that one starts. */
  retry:
    | {
        attempt: number;
        maxAttempts: number;
        at: number;
        reason: string;
      }
    | undefined;
  /** What is holding the turn up, such as a compaction. */
  activity: string | undefined;
  take(event: StreamEvent): void;
  clearReply(): void;
}
