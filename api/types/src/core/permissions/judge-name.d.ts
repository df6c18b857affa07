import type { Tool } from "../agent/tool.ts";
import { type Policy } from "./policy.ts";
import type { Verdict } from "./types.ts";
/** For a call that reaches no file, command or URL. `name` is what a specifier is matched against. */
export declare function judgeName(policy: Policy, tool: Tool, name: string | undefined): Verdict;
export declare function judgeUrl(policy: Policy, tool: string, url: string): Verdict;
