export * from "../doctor/public.ts";
export type { PluginStatus } from "./loader.ts";
export { pluginState } from "./state-label.ts";
