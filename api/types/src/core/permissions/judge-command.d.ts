import { type Policy } from "./policy.ts";
import type { Verdict } from "./types.ts";
/** Judges each program and redirection of a command line. */
export declare function judgeCommand(policy: Policy, tool: string, command: string): Verdict;
