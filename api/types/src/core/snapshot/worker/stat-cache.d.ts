import { LiveFolder } from "./live-tree.ts";
import type { Objects } from "./objects.ts";
export declare function statCacheFile(storeDir: string, folder: string): string;
export declare function saveStatCache(storeDir: string, folder: string, root: LiveFolder): Promise<void>;
export declare function loadStatCache(
  storeDir: string,
  folder: string,
  root: LiveFolder,
  objects: Objects,
): Promise<void>;
