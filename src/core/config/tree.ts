/** Parsed JSON that is not yet known to be valid settings. */
export type Tree = Record<string, unknown>;
export type KeyPath = readonly (string | number)[];

export function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A key as users write it, "ui.mouse", or as parts, for a name that holds a dot. */
export function keyPath(key: string | KeyPath): KeyPath {
  return typeof key === "string" ? key.split(".") : key;
}

export function valueAt(tree: unknown, path: KeyPath): unknown {
  return path.reduce<unknown>(
    (value, key) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined,
    tree,
  );
}

/** The tree that holds only `value`, at `path`. */
export function treeAt(path: KeyPath, value: unknown): unknown {
  return path.reduceRight<unknown>((inner, key) => ({ [key]: inner }), value);
}

/** Later wins, and lists merge. An MCP server is replaced whole, since two commands' arguments make no sense joined. */
export function merge(values: readonly unknown[], path: KeyPath = []): unknown {
  const given = values.filter((value) => value !== undefined);
  const last = given.at(-1);
  if (given.length < 2 || (path.length === 2 && path[0] === "mcpServers")) return last;
  if (Array.isArray(last)) {
    const items = given.filter(Array.isArray).flat();
    return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  }
  if (!isTree(last)) return last;
  const byKey = new Map<string, unknown[]>();
  for (const [key, value] of given.filter(isTree).flatMap(Object.entries)) {
    if (value !== undefined) byKey.getOrInsert(key, []).push(value);
  }
  return Object.fromEntries([...byKey].map(([key, inner]) => [key, merge(inner, [...path, key])]));
}

export interface Leaf {
  path: KeyPath;
  value: unknown;
}

/** Every value that is not an object, and every item of a list. `whole` stops at an object. */
export function leaves(value: unknown, whole: (path: KeyPath) => boolean = () => false, path: KeyPath = []): Leaf[] {
  if (value === undefined) return [];
  if (whole(path)) return [{ path, value }];
  if (Array.isArray(value)) return value.map((item) => ({ path, value: [item] }));
  if (!isTree(value)) return [{ path, value }];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, whole, [...path, key]));
}
