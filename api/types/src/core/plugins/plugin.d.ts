import type { App } from "./app.ts";
export interface Plugin<Options = Record<string, unknown>> {
  /** Names it in settings, in `/plugins` and in reports of its failures. */
  name: string;
  /**
   * A JSON Schema for `plugins.<name>.options` in the settings. Options that do not fit it keep the plugin from
   * loading, and the `default` of each top-level property is filled in.
   */
  options?: Record<string, unknown>;
  /** Adds what the plugin offers. It runs at launch, so slow work belongs elsewhere. */
  setup(app: App, options: Options): Promise<void> | void;
}
/** Gives a plugin its types. A plain object works too. */
export declare function definePlugin<Options = Record<string, unknown>>(plugin: Plugin<Options>): Plugin<Options>;
