import type { Scope } from "../../../core/plugins/scope.ts";
import type { Row, View } from "../../../core/plugins/ui-api.ts";

/** Changes come in bursts, and the first of a turn comes between Enter and the request. */
const SETTLE_MS = 50;
/** A view rests this many times as long as its rows took, so a slow one cannot take over the thread. */
const REST_FACTOR = 5;

export interface RowSink<T> {
  rows(rows: readonly Row<T>[]): void;
  failed(error: unknown): void;
  /** The rows are out of date, or no longer loading: whoever shows them should draw again. */
  redraw(): void;
}

/** Asks a view for its rows: only when they are wanted and out of date, one run at a time, and never within a frame. */
export class LiveRows<T> {
  readonly #view: View<T>;
  readonly #sink: RowSink<T>;
  #query: { scope: Scope; text: string } | undefined;
  #run: { controller: AbortController; timer: NodeJS.Timeout; begun: boolean } | undefined;
  #stale = false;
  #answered = false;
  #opening = true;
  #rest = SETTLE_MS;

  constructor(view: View<T>, sink: RowSink<T>) {
    this.#view = view;
    this.#sink = sink;
  }

  /** The view has not yet given all of its rows for this query. */
  get loading(): boolean {
    return !this.#answered;
  }

  /** The view has given no rows since it came on the screen. */
  get opening(): boolean {
    return this.#opening;
  }

  /** Called for each frame that shows the rows. */
  want(scope: Scope, text: string): void {
    if (scope !== this.#query?.scope || text !== this.#query.text) {
      // A side panel's first rows can wait until the keys typed during the launch are echoed.
      const delay = this.#view.side && !this.#query && !this.#answered ? SETTLE_MS : 0;
      this.stop();
      this.#query = { scope, text };
      this.#answered = false;
      this.#start(scope, text, delay);
    } else if (this.#stale && !this.#run) {
      this.#start(scope, text, this.#rest);
    }
  }

  invalidate(): void {
    if (this.#stale) return;
    this.#stale = true;
    if (!this.#run) this.#sink.redraw();
  }

  /** Rows that went out of date while they were not shown are asked for at once, and count as loading. */
  renew(): void {
    if (!this.#stale) return;
    this.#query = undefined;
    this.#opening = true;
  }

  /** The rows have left the screen, so a run that has not begun waits until they are wanted again. */
  putOff(): void {
    if (!this.#run || this.#run.begun) return;
    this.stop();
    this.#stale = true;
  }

  stop(): void {
    clearTimeout(this.#run?.timer);
    this.#run?.controller.abort();
    this.#run = undefined;
  }

  #start(scope: Scope, text: string, delay: number): void {
    const controller = new AbortController();
    const begin = (): Promise<void> => {
      run.begun = true;
      return this.#load(scope, text, controller.signal);
    };
    const run = { controller, timer: setTimeout(begin, delay), begun: false };
    this.#run = run;
  }

  async #load(scope: Scope, text: string, signal: AbortSignal): Promise<void> {
    this.#stale = false;
    const started = performance.now();
    try {
      const given = await this.#view.rows(scope, { text, signal });
      let latest: readonly Row<T>[] = [];
      for await (const rows of Symbol.asyncIterator in given ? given : [given]) {
        if (signal.aborted) return;
        latest = rows;
        this.#opening = false;
        // When rows are only being renewed, a partial list would make the full one blink.
        if (!this.#answered && Symbol.asyncIterator in given) this.#sink.rows(rows);
      }
      if (!signal.aborted) this.#sink.rows(latest);
    } catch (error) {
      if (!signal.aborted) this.#sink.failed(error);
    }
    if (signal.aborted) return;
    this.#rest = Math.min(2000, Math.max(SETTLE_MS, (performance.now() - started) * REST_FACTOR));
    this.#answered = true;
    this.#opening = false;
    this.#run = undefined;
    this.#sink.redraw();
  }
}
