import { type Grant } from "./grants.ts";
import { type Layer, type SettingsOptions } from "./layers.ts";
import { Settings } from "./schema.ts";
import { type TrustFile } from "./trust.ts";
export interface Resolved {
  settings: Settings;
  /** Weakest first, without what waits for trust. */
  layers: Layer[];
  pending: Grant[];
  /** The content of `.timeloom/plugins`, if there is any and it is trusted. */
  plugins: Grant | undefined;
}
/** Reads every layer and works out the settings in force. */
export declare function resolveSettings(options: SettingsOptions, trustFile: TrustFile): Resolved;
