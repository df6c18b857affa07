import type { ToolUse } from "../hooks/catalogue.ts";
import type { Runner } from "./runner.ts";
import type { ToolOutput } from "./tool.ts";
export interface CallOutcome {
  title: string;
  output: ToolOutput;
  /** It was not permitted. With "stop" the user wants the turn to end. */
  denied?: "continue" | "stop";
}
export declare function callTool(runner: Runner, use: ToolUse, signal: AbortSignal): Promise<CallOutcome>;
