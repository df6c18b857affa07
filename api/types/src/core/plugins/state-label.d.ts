import type { PluginStatus } from "./loader.ts";
import type { Tone } from "./ui-api.ts";
/** A plugin's origin and state in words, such as "user, failed". */
export declare function pluginState({ origin, state }: PluginStatus): {
  text: string;
  tone: Tone;
};
