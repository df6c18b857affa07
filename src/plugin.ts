// The public plugin API, "timeloom/plugin": the only module of Timeloom that a plugin may import.

export { untilAborted, withinTime } from "./core/abort.ts";
export type { Tool, ToolAccess, ToolCall, ToolEffect, ToolOutput } from "./core/agent/tool.ts";
export { splitArguments } from "./core/arguments.ts";
export * from "./core/auth/public.ts";
export * from "./core/compaction/public.ts";
export * from "./core/config/public.ts";
export { describeError, hasCode, UsageError, UserError, unlessMissing } from "./core/errors.ts";
export * from "./core/format.ts";
export type { Hooks, OpenReason, PromptDraft, RequestOptions, ToolUse } from "./core/hooks/catalogue.ts";
export { type Label, labelText, language, plural, t } from "./core/i18n.ts";
/** For bundled plugins, whose threads are built with Timeloom. */
export { entryFile } from "./core/install.ts";
export * from "./core/model/public.ts";
export * from "./core/permissions/public.ts";
export type * from "./core/plugins/app.ts";
export type * from "./core/plugins/command.ts";
export { definePlugin, type Plugin } from "./core/plugins/plugin.ts";
export * from "./core/plugins/public.ts";
export type * from "./core/plugins/scope.ts";
export type * from "./core/plugins/ui-api.ts";
export * from "./core/retention/public.ts";
export * from "./core/session/public.ts";
export * from "./core/shell/public.ts";
export type { Subscribable, Unsubscribe } from "./core/signal.ts";
export * from "./core/snapshot/public.ts";
export { textPatch } from "./core/text-diff.ts";
export * from "./core/timeline/public.ts";
export { version } from "./core/version.ts";
export * from "./core/workspace/public.ts";
