import {
  type Content,
  type FileChange,
  formatAge,
  type Point,
  pointName,
  type RichLine,
  type Row,
  type Scope,
  statLine,
  t,
} from "timeloom/plugin";
import { statsOf } from "./stats.ts";

// The rows and previews that the rewind menu and the side panel share.

function labelOf(point: Point): RichLine {
  if (point.kind === "prompt") return [{ text: `${point.number} `, tone: "muted" }, point.title];
  if (point.kind === "step") return [{ text: `${point.tool} `, bold: true }, point.title];
  return [{ text: pointName(point), tone: point.kind === "tip" ? "muted" : "accent" }];
}

function detailOf(scope: Scope, point: Point, narrow: boolean): RichLine {
  if (point.kind === "tip" || point.kind === "bookmark") return formatAge(point.at);
  if (point.kind === "step" && point.running && !point.doubt) return "…";
  if (point.kind === "step" && point.unrecorded) return [{ text: t("not captured", "未记录"), tone: "warning" }];
  const stat = statsOf(scope).of(point);
  const short = narrow && stat.added + stat.removed > 0;
  const files = short && stat.files > 1 ? [t(`${stat.files}f`, `${stat.files}文件`)] : [];
  const counts = [...files, ...statLine(stat, { withFiles: !short })];
  const failed = point.kind === "prompt" && point.failure !== undefined;
  return failed ? [{ text: t("no snapshot ", "无快照 "), tone: "warning" }, ...counts] : counts;
}

export interface Looks {
  /** For the side panel, where the newest prompt shows its steps. */
  narrow?: boolean;
  /** The row to start on in the menu; the newest by default. */
  current?: Point | undefined;
}

/** Of thousands of rows only those in view are drawn, so their text is made when it is asked for. */
export class PointRow implements Row<Point> {
  readonly value: Point;
  readonly children: readonly PointRow[];
  readonly current: boolean;
  open: boolean;
  readonly #scope: Scope;
  readonly #narrow: boolean;

  constructor(scope: Scope, point: Point, looks: Looks) {
    this.value = point;
    this.children = point.kind === "prompt" ? point.steps.map((step) => new PointRow(scope, step, looks)) : [];
    this.current = point.id === looks.current?.id;
    this.open = this.children.some(({ current }) => current);
    this.#scope = scope;
    this.#narrow = looks.narrow ?? false;
  }

  get id(): string {
    return this.value.id;
  }

  get label(): RichLine {
    return labelOf(this.value);
  }

  get detail(): RichLine {
    return detailOf(this.#scope, this.value, this.#narrow);
  }
}

export async function diffContent(scope: Scope, changes: readonly FileChange[]): Promise<Content> {
  const diff = await scope.timeline.unifiedDiff(changes);
  return diff ? { diff } : [[{ text: t("No files changed.", "没有文件改动。"), tone: "muted" }]];
}

/** What a prompt, step or merge changed. For a bookmark or a path that was left, what going there would change. */
export async function previewPoint(point: Point, scope: Scope): Promise<Content> {
  const { timeline } = scope;
  if (point.kind === "bookmark" || point.kind === "tip") {
    const { files } = await timeline.planRewind(point, { restore: "code" });
    return diffContent(
      scope,
      files.map(({ path, now, target }) => ({ path, before: now, after: target })),
    );
  }
  if (point.kind === "step" && point.unrecorded) {
    return [
      t("It ran without a checkpoint, so what it changed is unknown.", "它运行时没有检查点，无法得知改动了什么。"),
    ];
  }
  const changes = await timeline.changes(point);
  const failure = point.kind === "prompt" ? point.failure : undefined;
  if (failure && changes.length === 0) return [[{ text: failure, tone: "warning" }]];
  return diffContent(scope, changes).finally(() => void statsOf(scope).count([point]));
}
