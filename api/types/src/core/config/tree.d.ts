/** Parsed JSON that is not yet known to be valid settings. */
export type Tree = Record<string, unknown>;
export type KeyPath = readonly (string | number)[];
export declare function isTree(value: unknown): value is Tree;
/** A key as users write it, "ui.mouse", or as parts, for a name that holds a dot. */
export declare function keyPath(key: string | KeyPath): KeyPath;
export declare function valueAt(tree: unknown, path: KeyPath): unknown;
/** The tree that holds only `value`, at `path`. */
export declare function treeAt(path: KeyPath, value: unknown): unknown;
/** Later wins, and lists merge. An MCP server is replaced whole, since two commands' arguments make no sense joined. */
export declare function merge(values: readonly unknown[], path?: KeyPath): unknown;
export interface Leaf {
  path: KeyPath;
  value: unknown;
}
/** Every value that is not an object, and every item of a list. `whole` stops at an object. */
export declare function leaves(value: unknown, whole?: (path: KeyPath) => boolean, path?: KeyPath): Leaf[];
