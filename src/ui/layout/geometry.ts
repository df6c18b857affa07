import { type Axis, type Direction, type Layout, panesOf, type Rect, type Split } from "./tree.ts";

/** The least room in which a pane, with its border, is of any use. */
export const MIN_PANE = { width: 20, height: 6 };

export function contains({ x, y, width, height }: Rect, point: { x: number; y: number }): boolean {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

export function axisOf(direction: Direction): Axis {
  return direction === "left" || direction === "right" ? "row" : "column";
}

function divide(split: Split, area: Rect): { child: Layout; area: Rect }[] {
  const total = split.axis === "row" ? area.width : area.height;
  let share = 0;
  let start = 0;
  return split.children.map((child, index) => {
    share += split.shares[index] ?? 0;
    const end = index === split.children.length - 1 ? total : Math.round(share * total);
    const part =
      split.axis === "row" ? { x: area.x + start, width: end - start } : { y: area.y + start, height: end - start };
    start = end;
    return { child, area: { ...area, ...part } };
  });
}

/** Where each pane lies. Together they cover `area` exactly. */
export function placePanes(layout: Layout, area: Rect): Map<string, Rect> {
  if (typeof layout === "string") return new Map([[layout, area]]);
  return new Map(divide(layout, area).flatMap((part) => [...placePanes(part.child, part.area)]));
}

export function fits(layout: Layout, area: Rect, least = MIN_PANE): boolean {
  return [...placePanes(layout, area).values()].every((at) => at.width >= least.width && at.height >= least.height);
}

/** The pane that shares most of that edge of `pane`. */
export function neighbour(places: ReadonlyMap<string, Rect>, pane: string, direction: Direction): string | undefined {
  const from = places.get(pane);
  if (!from) return undefined;
  const shared = (to: Rect): number => {
    const touches = {
      left: to.x + to.width === from.x,
      right: from.x + from.width === to.x,
      up: to.y + to.height === from.y,
      down: from.y + from.height === to.y,
    }[direction];
    if (!touches) return 0;
    return axisOf(direction) === "row"
      ? Math.min(from.y + from.height, to.y + to.height) - Math.max(from.y, to.y)
      : Math.min(from.x + from.width, to.x + to.width) - Math.max(from.x, to.x);
  };
  const touching = [...places].filter(([, to]) => shared(to) > 0);
  return touching.sort(([, one], [, other]) => shared(other) - shared(one))[0]?.[0];
}

/**
 * Moves that edge of `pane` by `cells`, rightwards or downwards if positive, as far as every pane stays usable.
 * Undefined means that the edge is the outside of the layout.
 */
export function moveEdge(layout: Layout, area: Rect, pane: string, edge: Direction, cells: number): Layout | undefined {
  if (typeof layout === "string") return undefined;
  const parts = divide(layout, area);
  const index = parts.findIndex(({ child }) => panesOf(child).includes(pane));
  const part = parts[index];
  if (!part) return undefined;
  const inner = moveEdge(part.child, part.area, pane, edge, cells);
  if (inner) return { ...layout, children: layout.children.with(index, inner) };
  const before = edge === "left" || edge === "up" ? index - 1 : index;
  if (layout.axis !== axisOf(edge) || before < 0 || before === parts.length - 1) return undefined;
  const total = layout.axis === "row" ? area.width : area.height;
  for (let step = cells; step !== 0; step -= Math.sign(step)) {
    const change = (at: number): number => (at === before ? step : at === before + 1 ? -step : 0) / total;
    const moved = { ...layout, shares: layout.shares.map((share, at) => share + change(at)) };
    if (fits(moved, area)) return moved;
  }
  return layout;
}
