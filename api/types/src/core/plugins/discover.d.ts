export type PluginOrigin = "bundled" | "user" | "project" | "flag";
/** A plugin on disk, known without running it. */
export interface PluginSource {
  /** The name of its folder, or of its file without the extension. */
  name: string;
  origin: PluginOrigin;
  path: string;
}
export declare function isFolder(path: string): boolean;
export declare function sourceAt(path: string, origin: PluginOrigin): PluginSource;
export declare function userPluginFolder(home: string): string;
/** The plugins in `folder`: each script, and each folder. */
export declare function pluginsIn(folder: string, origin: PluginOrigin): PluginSource[];
/** What `--plugin-dir` names: one plugin, or a folder of them. */
export declare function pluginsAt(path: string): PluginSource[];
/** The script to run: the file itself, or what a folder's package.json names, or its index. */
export declare function entryOf(path: string): string;
