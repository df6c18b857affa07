import { type Policy, type Target } from "./policy.ts";
import type { Verdict } from "./types.ts";
/** `Read` rules hold for every tool that reads files, and `Edit` rules for every tool that writes them. */
export type FileUse = "Read" | "Edit";
/** A deny rule, an ask rule or the guard on settings: what no allow rule gets past. */
export declare function restrictFile(policy: Policy, use: FileUse, file: Target, tool?: string): Verdict | undefined;
export declare function judgeFile(policy: Policy, use: FileUse, file: Target, tool?: string): Verdict;
