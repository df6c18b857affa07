import type { SaveTarget, SettingsStore } from "./store.ts";
import { type KeyPath } from "./tree.ts";
export interface SettingRow {
  key: string;
  path: KeyPath;
  /** Undefined if it is not set. */
  value: unknown;
  /** The file that decides it, or each file that adds to a list. */
  sources: string[];
  /** Its description, as in the JSON Schema. */
  about: string;
}
/** The path of a dotted key. `\.` is a dot within a name. Throws if no such setting can exist. */
export declare function parseKey(key: string): KeyPath;
/** What the user typed for the setting at `path`: JSON if it is JSON and text is not called for, otherwise the text. */
export declare function parseValue(path: KeyPath, text: string): unknown;
/** The values to choose from, if the setting has a fixed set. */
export declare function choicesFor(path: KeyPath): unknown[];
export declare function settingLine({ key, value, sources }: SettingRow): string;
export declare function settingRow(settings: SettingsStore, path: KeyPath): SettingRow;
export declare function settingRows(settings: SettingsStore): SettingRow[];
/** Saves a value, and says so; or says what still overrides it. */
export declare function saveSetting(
  settings: SettingsStore,
  path: KeyPath,
  value: unknown,
  target: SaveTarget,
): Promise<string>;
