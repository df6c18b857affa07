export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Direction = "left" | "right" | "up" | "down";
/** A row holds its children side by side, a column one above the other. */
export type Axis = "row" | "column";

/** Plain data that is never changed in place. A leaf is a pane's id; `shares` add up to 1. */
export type Layout = string | Split;

export interface Split {
  axis: Axis;
  children: readonly Layout[];
  shares: readonly number[];
}

export function panesOf(layout: Layout): string[] {
  return typeof layout === "string" ? [layout] : layout.children.flatMap(panesOf);
}

function evenSplit(axis: Axis, children: readonly Layout[]): Split {
  return { axis, children, shares: children.map(() => 1 / children.length) };
}

/** Puts `added` after `target`. Along the axis that it already lies on, all siblings become equal. */
export function splitPane(layout: Layout, target: string, added: string, axis: Axis): Layout {
  if (typeof layout === "string") return layout === target ? evenSplit(axis, [target, added]) : layout;
  const index = layout.children.indexOf(target);
  if (index >= 0 && layout.axis === axis) return evenSplit(axis, layout.children.toSpliced(index + 1, 0, added));
  return { ...layout, children: layout.children.map((child) => splitPane(child, target, added, axis)) };
}

/** Renames each pane. One that is renamed to undefined is removed, and its siblings share its room. */
export function mapPanes(layout: Layout, rename: (pane: string) => string | undefined): Layout | undefined {
  if (typeof layout === "string") return rename(layout);
  const kept = layout.children.flatMap((child, index) => {
    const mapped = mapPanes(child, rename);
    return mapped === undefined ? [] : [{ child: mapped, share: layout.shares[index] ?? 1 }];
  });
  if (kept.length <= 1) return kept[0]?.child;
  const total = kept.reduce((sum, { share }) => sum + share, 0);
  return { ...layout, children: kept.map(({ child }) => child), shares: kept.map(({ share }) => share / total) };
}

export function removePane(layout: Layout, removed: string): Layout | undefined {
  return mapPanes(layout, (pane) => (pane === removed ? undefined : pane));
}

export function swapPanes(layout: Layout, one: string, other: string): Layout {
  return mapPanes(layout, (pane) => (pane === one ? other : pane === other ? one : pane)) ?? layout;
}

/** The panes in an even grid with this many columns. */
export function gridOf(panes: readonly string[], columns: number): Layout {
  const group = (axis: Axis, children: readonly Layout[]): Layout =>
    children.length === 1 && children[0] ? children[0] : evenSplit(axis, children);
  const rows = Array.from({ length: Math.ceil(panes.length / columns) }, (_, row) =>
    group("row", panes.slice(row * columns, (row + 1) * columns)),
  );
  return group("column", rows);
}
