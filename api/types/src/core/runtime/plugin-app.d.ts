import type { App } from "../plugins/app.ts";
import type { Runtime } from "./runtime.ts";
export interface PluginApp {
  app: App;
  /** Takes away what the plugin added, and gives what its `onDispose` functions threw. */
  dispose(): Promise<unknown[]>;
}
export declare function createPluginApp(runtime: Runtime, plugin: string): PluginApp;
