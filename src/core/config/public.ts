export type { Grant } from "./grants.ts";
export { claudeHome } from "./layers.ts";
export type { HookEvent, McpServer, Settings, ShellHook } from "./schema.ts";
export type { Origin, SaveTarget, SettingsStore, SourcedRule } from "./store.ts";
