import type { SettingsPatch } from "./core/config/schema.ts";
import type { ModelRequest } from "./core/model/provider.ts";
import type { Scope } from "./core/plugins/scope.ts";
import { type ToolInput } from "./core/session/content.ts";
/** What the model does next: it says something, or calls a tool. */
export type ScriptedReply =
  | string
  | {
      tool: string;
      input: ToolInput;
    };
export interface PluginTestOptions {
  /** The project's files, by path. */
  files?: Record<string, string>;
  /** The plugin's options. */
  options?: Record<string, unknown>;
  /** Permissions are bypassed unless these say otherwise. */
  settings?: SettingsPatch;
  /** One for each request. After the last, the model says "Done." */
  replies?: readonly ScriptedReply[];
}
export interface PluginTest {
  /** A headless session in the scratch project. */
  scope: Scope;
  /** What the model was sent. */
  requests: readonly ModelRequest[];
  /** What the user was told. */
  notices: readonly string[];
  /** The text of a tool's result. Throws if it is an error. */
  runTool(name: string, input: ToolInput): Promise<string>;
  /** Unloads the plugin, and removes the scratch folders. */
  close(): Promise<void>;
}
/** Loads the plugin at `path`, a file or a folder, as a launch would. Throws if it does not load. */
export declare function testPlugin(path: string, test?: PluginTestOptions): Promise<PluginTest>;
