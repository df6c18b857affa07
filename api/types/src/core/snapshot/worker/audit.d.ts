import { type Leaf, LiveFolder } from "./live-tree.ts";
export declare function hasDrifted(leaf: Leaf, fullPath: string): boolean;
/**
 * Checks, one path at a time, for what raises no event: a write through mmap or a hard link, and a path that git has
 * begun to track in an ignored folder. Each step gives the path if it needs another look.
 */
export declare function audit(top: string, root: LiveFolder): Generator<string | undefined>;
