/// <reference types="node" preserve="true" />

export * from "../doctor/public.ts";
export { imageBlock } from "./image-block.ts";
export type { PluginStatus } from "./loader.ts";
export { pluginState } from "./state-label.ts";
export { shownError, ToolError } from "./tool-error.ts";
