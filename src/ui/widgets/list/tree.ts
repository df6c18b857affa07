import type { Row } from "../../../core/plugins/ui-api.ts";

/** A row that is not hidden inside a closed one. */
export interface VisibleRow<T> {
  row: Row<T>;
  parent: VisibleRow<T> | undefined;
  depth: number;
  /** No sibling follows it. */
  last: boolean;
  fold: "open" | "closed" | "leaf";
}

/** The rows in the order in which they are drawn. `opened` holds what the user has opened or closed, by id. */
export function flatten<T>(rows: readonly Row<T>[], opened: ReadonlyMap<string, boolean>): VisibleRow<T>[] {
  const visible: VisibleRow<T>[] = [];
  // A stack of our own, since a chain of forks can be deeper than the call stack.
  const levels: { rows: readonly Row<T>[]; next: number; parent?: VisibleRow<T> }[] = [{ rows, next: 0 }];
  for (let level = levels.at(-1); level; level = levels.at(-1)) {
    const row = level.rows[level.next++];
    if (!row) {
      levels.pop();
      continue;
    }
    const children = row.children ?? [];
    const unfolded = (opened.get(row.id) ?? row.open) ? "open" : "closed";
    const entry: VisibleRow<T> = {
      row,
      parent: level.parent,
      depth: levels.length - 1,
      last: level.next === level.rows.length,
      fold: children.length > 0 ? unfolded : "leaf",
    };
    visible.push(entry);
    if (entry.fold === "open") levels.push({ rows: children, next: 0, parent: entry });
  }
  return visible;
}
