import type { SettingsStore } from "../config/store.ts";
import type { PluginStatus } from "../plugins/loader.ts";
import type { RichLine } from "../plugins/ui-api.ts";
export interface Check {
  /** The same in every language, for scripts. */
  id: string;
  status: "ok" | "warning" | "error";
  detail: string;
}
export declare function failedCheck(id: string, error: unknown): Check;
export declare function machineChecks(home: string): Promise<Check[]>;
export declare function settingsChecks(home: string, settings: SettingsStore): Check[];
export declare function pluginChecks(plugins: readonly PluginStatus[]): Check[];
export declare function reportLines(checks: readonly Check[]): RichLine[];
