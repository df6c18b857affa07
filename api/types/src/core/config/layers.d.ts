import { JsonDocument } from "./document.ts";
import { type SettingsPatch } from "./schema.ts";
import { type Tree } from "./tree.ts";
/** The files that Timeloom saves to. */
export type SaveTarget = "user" | "project" | "local";
export interface Origin {
  level: "default" | SaveTarget | "flag";
  /** A file's path, or the flag or variable that gave the value. */
  source: string;
  /** What `/x` in a permission rule is relative to. */
  folder: string;
}
export interface Layer extends Origin {
  data: Tree;
}
export interface SettingsFlags {
  /** `--settings`: a file, or JSON. */
  settings?: string;
  /** `--mcp-config`: files, or JSON. */
  mcpConfig?: readonly string[];
  /** What `--model`, `--allowedTools` and the like set. Undefined values are skipped. */
  overrides?: SettingsPatch;
}
export interface SettingsOptions {
  home: string;
  project: {
    root: string;
  };
  flags?: SettingsFlags;
  env: NodeJS.ProcessEnv;
}
export interface LayerFile extends Origin {
  /** Takes our settings out of another program's file. */
  adapt?(data: Tree): Tree;
}
export declare const DEFAULTS: Layer;
export declare function targetFile({ home, project }: SettingsOptions, target: SaveTarget): string;
/** Claude Code's folder of user settings, commands and skills. */
export declare function claudeHome(env: NodeJS.ProcessEnv): string;
/** Every file that may hold settings, weakest first. */
export declare function layerFiles(options: SettingsOptions): LayerFile[];
export declare function refuseNewer({ source, data: { version } }: JsonDocument, known: number): void;
/** The settings that `document` holds. Throws, naming file, line and key, if they are not valid. */
export declare function validated(document: JsonDocument, adapt?: LayerFile["adapt"]): Tree;
export declare function readLayer({ adapt, ...origin }: LayerFile): Layer | undefined;
/** The layers of `--settings` and `--mcp-config`. */
export declare function flagLayers({ flags, project: { root } }: SettingsOptions): Layer[];
/** The strongest layers: `ANTHROPIC_MODEL`, then flags such as `--model`. */
export declare function overrideLayers({ flags, project: { root } }: SettingsOptions, model: unknown): Layer[];
