import { type Content, HELD_PROMPTS, type Point, type Row, type Scope, t } from "timeloom/plugin";
import { type Looks, PointRow, previewPoint } from "./rows.ts";
import { statsOf } from "./stats.ts";

// A long session's early prompts are not in memory, so they are listed only once the selection reaches them.

/** The row that stands for them. */
export const EARLIER: unique symbol = Symbol("earlier");
export type PathItem = Point | typeof EARLIER;

const NEWEST = { prompts: HELD_PROMPTS };

/** For a session whose early prompts were asked for, its newest point at the time. The next one folds them away. */
const unfoldedAt = new WeakMap<Scope, string | undefined>();

function newestId({ timeline }: Scope): string | undefined {
  return timeline.points(NEWEST).at(-1)?.id;
}

/** The live path, newest first, and then the paths that were left. */
export function pathRows(scope: Scope, looks: Looks): Row<PathItem>[] {
  const { timeline } = scope;
  void statsOf(scope).countNewest();
  const points = timeline.points(unfoldedAt.get(scope) === newestId(scope) ? {} : NEWEST);
  const all = [...points.toReversed(), ...timeline.abandoned()];
  const shown = { ...looks, current: looks.narrow ? undefined : (looks.current ?? all[0]) };
  const rows: Row<PathItem>[] = all.map((point) => new PointRow(scope, point, shown));
  if (looks.narrow && rows[0]) rows[0].open = true;
  const earlier = (points.find((point) => point.kind === "prompt")?.number ?? 1) - 1;
  if (earlier === 0) return rows;
  const text = t(`… ${earlier} earlier`, `… 更早的 ${earlier} 条`);
  return rows.toSpliced(points.length, 0, { id: "earlier", value: EARLIER, label: [{ text, tone: "muted" }] });
}

export function previewItem(item: PathItem, scope: Scope): Promise<Content> | Content {
  if (item !== EARLIER) return previewPoint(item, scope);
  unfoldedAt.set(scope, newestId(scope));
  scope.ui?.refresh();
  return [];
}
