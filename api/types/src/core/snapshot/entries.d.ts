import type { Entry, SnapshotRules } from "./types.ts";
export declare const ABSENT: Entry;
export declare const MB: number;
/** The limit for one object, and so for a file that a file tool touches. */
export declare const MAX_OBJECT_BYTES: number;
export declare const DEFAULT_RULES: SnapshotRules;
/** Folders that tools make and can make again. They are ignored with or without git, unless a .gitignore says not. */
export declare const GENERATED_FOLDERS: readonly string[];
export declare function sameEntry(a: Entry, b: Entry): boolean;
