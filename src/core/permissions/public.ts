export type { PermissionGate } from "./gate.ts";
export type { ActiveRule } from "./policy.ts";
export { entriesIn, expandHome, isFolder, isWithin, realPath, shownPath } from "./real-path.ts";
export { parseRule, splitRules } from "./rule.ts";
export type { Approval, ApprovalAnswer, PermissionMode, PermissionRequest, Verdict } from "./types.ts";
export { PERMISSION_MODES } from "./types.ts";
