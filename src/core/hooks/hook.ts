import { AsyncSeriesBailHook, AsyncSeriesHook, AsyncSeriesWaterfallHook, SyncWaterfallHook } from "tapable";
import { withinTime } from "../abort.ts";
import { describeError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { Unsubscribe } from "../signal.ts";

// The four kinds of hook. tapable runs the taps; this adds removal, a time limit and containment of failures.

const TAP_TIME_LIMIT_MS = 30_000;

export interface TapOptions {
  /** Lower stages run first. The default is 0; taps of one stage run in the order of tapping. */
  stage?: number;
  /** How long the tap may take before it counts as failed. The default is 30 seconds. */
  timeoutMs?: number;
}

export interface HookEvents {
  changed(): void;
  failed(plugin: string, hook: object, error: unknown): void;
}

interface Tap<Handler> {
  /** The plugin's name. */
  name: string;
  stage: number;
  timeoutMs: number;
  handler: Handler;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a tap that has nothing to say returns nothing
type Answer<T> = Promise<T | undefined | void> | T | undefined | void;
type Handler<Value, Where, Result> = (value: Value, where: Where) => Answer<Result>;

export abstract class Hook<Handler, Compiled = unknown> {
  protected readonly events: HookEvents;
  protected taps: readonly Tap<Handler>[] = [];
  #compiled: Compiled | undefined;

  constructor(events: HookEvents) {
    this.events = events;
  }

  get isTapped(): boolean {
    return this.taps.length > 0;
  }

  tap(plugin: string, handler: Handler, { stage = 0, timeoutMs = TAP_TIME_LIMIT_MS }: TapOptions = {}): Unsubscribe {
    const tap = { name: plugin, stage, timeoutMs, handler };
    this.#setTaps([...this.taps, tap]);
    return () => this.#setTaps(this.taps.filter((other) => other !== tap));
  }

  removePlugin(plugin: string): void {
    this.#setTaps(this.taps.filter((tap) => tap.name !== plugin));
  }

  /** tapable cannot take a tap away, so its hook is made anew after every change. */
  protected get compiled(): Compiled {
    this.#compiled ??= this.compile();
    return this.#compiled;
  }

  protected abstract compile(): Compiled;

  /** What a tap answers. If it fails it answers nothing, unless the hook guards something, which is then refused. */
  protected async ask<T>(tap: Tap<Handler>, guards: boolean, call: () => Answer<T>): Promise<T | undefined> {
    try {
      const answer = call();
      if (!(answer instanceof Promise)) return answer ?? undefined;
      const late = (): Error => new Error(t(`no answer within ${tap.timeoutMs} ms`, `${tap.timeoutMs} 毫秒内没有响应`));
      return (await withinTime(answer, tap.timeoutMs, late)) ?? undefined;
    } catch (error) {
      this.events.failed(tap.name, this, error);
      if (!guards) return undefined;
      throw new UserError(
        t(
          `Refused, because a check by the plugin "${tap.name}" failed: ${describeError(error)}`,
          `已拒绝：插件“${tap.name}”的检查出错：${describeError(error)}`,
        ),
      );
    }
  }

  #setTaps(taps: Tap<Handler>[]): void {
    if (taps.length === this.taps.length) return;
    this.taps = taps;
    this.#compiled = undefined;
    this.events.changed();
  }
}

interface Collected<T> {
  items: readonly T[];
  owners: Map<T, string>;
  failed: string[];
}

/** Each tap gets the list so far, and returns the list to go on with. The result is kept until the taps change. */
export class CollectHook<T> extends Hook<(items: readonly T[]) => readonly T[], Collected<T>> {
  /** The same array for as long as the taps stay the same. */
  get items(): readonly T[] {
    return this.compiled.items;
  }

  /** The plugin that added `item`. */
  ownerOf(item: T): string | undefined {
    return this.compiled.owners.get(item);
  }

  /** The plugins whose taps failed, so that `items` may lack what they add. */
  get failedPlugins(): readonly string[] {
    return this.compiled.failed;
  }

  protected compile(): Collected<T> {
    const failed: string[] = [];
    const owners = new Map<T, string>();
    const hook = new SyncWaterfallHook<[readonly T[]]>(["items"]);
    for (const tap of this.taps) {
      hook.tap(tap, (items) => {
        try {
          const next = [...tap.handler(items)];
          for (const item of next) if (!owners.has(item)) owners.set(item, tap.name);
          return next;
        } catch (error) {
          failed.push(tap.name);
          this.events.failed(tap.name, this, error);
          return items;
        }
      });
    }
    return { items: hook.call([]), owners, failed };
  }
}

interface TransformRules<Value> {
  guards?: boolean;
  /** What goes on when a tap answers; the answer itself by default. */
  combine?(value: Value, answer: Value): Value;
}

type Waterfall<Value, Where> = AsyncSeriesWaterfallHook<[{ value: Value }, Where]>;

/** Each tap may return a changed value for the next one. */
export class TransformHook<Value, Where> extends Hook<Handler<Value, Where, Value>, Waterfall<Value, Where>> {
  readonly #rules: TransformRules<Value>;

  constructor(events: HookEvents, rules: TransformRules<Value> = {}) {
    super(events);
    this.#rules = rules;
  }

  async call(value: Value, where: Where): Promise<Value> {
    return this.isTapped ? (await this.compiled.promise({ value }, where)).value : value;
  }

  protected compile(): Waterfall<Value, Where> {
    const { guards = false, combine = (_: Value, answer: Value): Value => answer } = this.#rules;
    const hook: Waterfall<Value, Where> = new AsyncSeriesWaterfallHook(["value", "where"]);
    for (const tap of this.taps) {
      hook.tapPromise(tap, async ({ value }, where) => {
        const answer = await this.ask<Value>(tap, guards, () => tap.handler(value, where));
        return { value: answer === undefined ? value : combine(value, answer) };
      });
    }
    return hook;
  }
}

type Bail<Value, Where, Result> = AsyncSeriesBailHook<[Value, Where], Result | undefined>;

/** The first tap that answers decides. */
export class DecideHook<Value, Where, Result> extends Hook<Handler<Value, Where, Result>, Bail<Value, Where, Result>> {
  readonly #guards: boolean;

  constructor(events: HookEvents, { guards = false } = {}) {
    super(events);
    this.#guards = guards;
  }

  async call(value: Value, where: Where): Promise<Result | undefined> {
    return this.isTapped ? this.compiled.promise(value, where) : undefined;
  }

  protected compile(): Bail<Value, Where, Result> {
    const hook: Bail<Value, Where, Result> = new AsyncSeriesBailHook(["value", "where"]);
    for (const tap of this.taps) {
      hook.tapPromise(tap, (value, where) => this.ask<Result>(tap, this.#guards, () => tap.handler(value, where)));
    }
    return hook;
  }
}

/** Every tap is told, one after another. */
export class NotifyHook<Value, Where> extends Hook<Handler<Value, Where, unknown>, AsyncSeriesHook<[Value, Where]>> {
  async call(value: Value, where: Where): Promise<void> {
    if (this.isTapped) await this.compiled.promise(value, where);
  }

  protected compile(): AsyncSeriesHook<[Value, Where]> {
    const hook = new AsyncSeriesHook<[Value, Where]>(["value", "where"]);
    for (const tap of this.taps) {
      hook.tapPromise(tap, async (value, where) => {
        await this.ask(tap, false, () => tap.handler(value, where));
      });
    }
    return hook;
  }
}
