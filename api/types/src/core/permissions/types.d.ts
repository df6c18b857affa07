import type { Tool, ToolAccess } from "../agent/tool.ts";
import type { ToolInput } from "../session/content.ts";
export declare const PERMISSION_MODES: readonly ["default", "acceptEdits", "plan", "dontAsk", "bypassPermissions"];
export type PermissionMode = (typeof PERMISSION_MODES)[number];
export interface PermissionRequest {
  tool: Tool;
  input: ToolInput;
  access: ToolAccess | undefined;
}
export interface Verdict {
  decision: "allow" | "ask" | "deny";
  /** Which rule, mode or plugin decided. */
  reason: string;
  /** The rules that would allow this call from now on. */
  suggestions?: string[];
}
/** A call that waits for the user. */
export interface Approval {
  tool: string;
  title: string;
  input: ToolInput;
  access: ToolAccess | undefined;
  /** A unified diff of what it would change. */
  diff: string | undefined;
  verdict: Verdict;
}
export type ApprovalAnswer =
  | {
      allow: "once";
    }
  | {
      allow: "session" | "always";
      rules: string[];
    }
  /** With a reason the agent goes on; without one the turn ends. */
  | {
      allow: "no";
      reason?: string;
    };
