import type { LivePath } from "../session/live-path.ts";
import type { TimelineContext } from "./context.ts";
import { abandonedTips, newestPoints, pointsOn } from "./points.ts";
import type { MarkPoint, PromptPoint } from "./types.ts";

type Points = readonly (PromptPoint | MarkPoint)[];

/** A session's points as they are now. Views ask for them far more often than they change. */
export class LivePoints {
  readonly #context: TimelineContext;
  /** The live path is one object until the head moves elsewhere. */
  #path: LivePath | undefined;
  /** Held weakly, so that a long session has a point for each prompt only while something shows them all. */
  #lists = { key: "", byCount: new Map<number, WeakRef<Points>>() };
  #tips: { moves: number; list: readonly MarkPoint[] } | undefined;

  constructor(context: TimelineContext) {
    this.#context = context;
  }

  /** Those of the live path, from its newest `prompts` prompts on. It is the same array until the session changes. */
  list(prompts: number): Points {
    const { session, ledger } = this.#context;
    const key = `${this.#follow().length} ${ledger.records.length}`;
    if (this.#lists.key !== key) this.#lists = { key, byCount: new Map() };
    const list =
      this.#lists.byCount.get(prompts)?.deref() ??
      newestPoints(this.#context, prompts) ??
      pointsOn(this.#context, session.head);
    this.#lists.byCount.set(prompts, new WeakRef(list));
    return list;
  }

  /** Only a move of the conversation leaves a path or enters one again. */
  get tips(): readonly MarkPoint[] {
    this.#follow();
    const moves = this.#context.ledger.moves.filter(({ head }) => head).length;
    if (this.#tips?.moves !== moves) this.#tips = { moves, list: abandonedTips(this.#context) };
    return this.#tips.list;
  }

  #follow(): LivePath {
    const path = this.#context.session.live;
    if (path !== this.#path) {
      this.#lists.byCount.clear();
      this.#tips = undefined;
    }
    this.#path = path;
    return path;
  }
}
