import { type InputBlock } from "../session/content.ts";
import type { Runner } from "./runner.ts";
import type { ToolOutput } from "./tool.ts";
/** Blocks as they are logged: well-formed, without API keys, and with images in the store. */
export declare function loggable(runner: Runner, blocks: readonly InputBlock[]): Promise<InputBlock[]>;
export declare function logResult(
  runner: Runner,
  call: {
    id: string;
    tool: string;
    title: string;
  },
  { content: given, isError, diff }: ToolOutput,
): Promise<void>;
