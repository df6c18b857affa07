import type { StreamEvent } from "../model/provider.ts";

const LIVE_OUTPUT_LIMIT = 8000;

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

export function addLiveOutput(call: LiveCall, text: string): void {
  call.output = (call.output + text.slice(-LIVE_OUTPUT_LIMIT)).slice(-LIVE_OUTPUT_LIMIT);
}

/** What a running turn has that is not in the log yet. */
export class Live {
  readonly startedAt = Date.now();
  /** By the id of the tool call. */
  readonly calls = new Map<string, LiveCall>();
  /** The prompt, while hooks hold it back from the log. */
  prompt: string | undefined;
  /** The reply that is streaming. Both only grow, until they are emptied. */
  text = "";
  thinking = "";
  /** The tool whose call the model is writing. */
  writing: string | undefined;
  /** Set from a failed attempt until the next one streams. `at` is when that one starts. */
  retry: { attempt: number; maxAttempts: number; at: number; reason: string } | undefined;
  /** What is holding the turn up, such as a compaction. */
  activity: string | undefined;

  take(event: StreamEvent): void {
    if (event.type === "retry") {
      this.clearReply();
      this.retry = { ...event, at: Date.now() + event.delayMs };
      return;
    }
    this.retry = undefined;
    if (event.type === "toolStart") this.writing = event.name;
    else this[event.type] += event.text;
  }

  clearReply(): void {
    this.text = "";
    this.thinking = "";
    this.writing = undefined;
    this.retry = undefined;
  }
}
