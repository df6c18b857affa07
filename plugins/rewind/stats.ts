import { type DiffStat, describeError, HELD_PROMPTS, type Point, type Scope, UserError } from "timeloom/plugin";

/** Lines are counted unasked for this many of the newest prompts, and for an older one once it is previewed. */
const COUNTED_PROMPTS = 50;

/** The line counts of one session's points. Counting reads the store, so it happens behind the list. */
class Stats {
  readonly #scope: Scope;
  readonly #known = new Map<string, { key: string; stat: DiffStat }>();
  #counting = false;
  #newestId: string | undefined;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Until its lines are counted, a point shows its last count, or its files alone. */
  of(point: Point): DiffStat {
    return this.#known.get(point.id)?.stat ?? { files: fileCount(point), added: 0, removed: 0 };
  }

  /** Counts points and their steps, and then has them shown. */
  async count(points: readonly Point[]): Promise<void> {
    const missing = points.flatMap(withSteps).filter((one) => this.#lacks(one));
    for (const one of missing) {
      const key = keyOf(one);
      const stat = await this.#scope.timeline.stat(one).catch((error: unknown) => {
        // A long list of changes is itself in the store, and goes when the snapshots expire.
        if (!(error instanceof UserError)) this.#scope.notify(describeError(error), "warning");
        return { files: fileCount(one), added: 0, removed: 0 };
      });
      this.#known.set(one.id, { key, stat });
    }
    if (missing.length > 0) this.#scope.ui?.refresh();
  }

  async countNewest(): Promise<void> {
    if (this.#counting) return;
    this.#counting = true;
    const points = this.#scope.timeline.points({ prompts: HELD_PROMPTS });
    if (points.at(-1)?.id !== this.#newestId) this.#keepOnly(points);
    await this.count(points.slice(-COUNTED_PROMPTS).reverse());
    this.#counting = false;
  }

  #keepOnly(points: readonly Point[]): void {
    const kept = new Set(points.flatMap(withSteps).map(({ id }) => id));
    for (const id of this.#known.keys()) if (!kept.has(id)) this.#known.delete(id);
    this.#newestId = points.at(-1)?.id;
  }

  #lacks(point: Point): boolean {
    return (point.kind === "merge" || fileCount(point) > 0) && this.#known.get(point.id)?.key !== keyOf(point);
  }
}

function withSteps(point: Point): Point[] {
  return [point, ...(point.kind === "prompt" ? point.steps : [])];
}

function fileCount(point: Point): number {
  if (point.kind === "prompt") return point.steps.reduce((sum, step) => sum + step.files, 0);
  return point.kind === "step" ? point.files : 0;
}

/** A prompt's count holds until its steps change. */
function keyOf(point: Point): string {
  return point.kind === "prompt" ? point.steps.map(({ id, files }) => (files > 0 ? id : "")).join("") : point.id;
}

const bySession = new WeakMap<Scope, Stats>();

export function statsOf(scope: Scope): Stats {
  return bySession.getOrInsertComputed(scope, () => new Stats(scope));
}
