import { type KeyPath } from "./tree.ts";
/**
 * `text` with one value set, or with `undefined` removed. A last key of -1 appends to a list.
 * Comments, BOM, indentation and line ends stay.
 */
export declare function withValue(text: string, path: KeyPath, value: unknown): string;
