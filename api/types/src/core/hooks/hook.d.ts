import { AsyncSeriesBailHook, AsyncSeriesHook, AsyncSeriesWaterfallHook } from "tapable";
import type { Unsubscribe } from "../signal.ts";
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
type Answer<T> = Promise<T | undefined | void> | T | undefined | void;
type Handler<Value, Where, Result> = (value: Value, where: Where) => Answer<Result>;
export declare abstract class Hook<Handler, Compiled = unknown> {
  #private;
  protected readonly events: HookEvents;
  protected taps: readonly Tap<Handler>[];
  constructor(events: HookEvents);
  get isTapped(): boolean;
  tap(plugin: string, handler: Handler, { stage, timeoutMs }?: TapOptions): Unsubscribe;
  removePlugin(plugin: string): void;
  /** tapable cannot take a tap away, so its hook is made anew after every change. */
  protected get compiled(): Compiled;
  protected abstract compile(): Compiled;
  /** What a tap answers. If it fails it answers nothing, unless the hook guards something, which is then refused. */
  protected ask<T>(tap: Tap<Handler>, guards: boolean, call: () => Answer<T>): Promise<T | undefined>;
}
interface Collected<T> {
  items: readonly T[];
  owners: Map<T, string>;
}
/** Each tap gets the list so far, and returns the list to go on with. The result is kept until the taps change. */
export declare class CollectHook<T> extends Hook<(items: readonly T[]) => readonly T[], Collected<T>> {
  /** The same array for as long as the taps stay the same. */
  get items(): readonly T[];
  /** The plugin that added `item`. */
  ownerOf(item: T): string | undefined;
  protected compile(): Collected<T>;
}
interface TransformRules<Value> {
  guards?: boolean;
  /** What goes on when a tap answers; the answer itself by default. */
  combine?(value: Value, answer: Value): Value;
}
type Waterfall<Value, Where> = AsyncSeriesWaterfallHook<
  [
    {
      value: Value;
    },
    Where,
  ]
>;
/** Each tap may return a changed value for the next one. */
export declare class TransformHook<Value, Where> extends Hook<Handler<Value, Where, Value>, Waterfall<Value, Where>> {
  #private;
  constructor(events: HookEvents, rules?: TransformRules<Value>);
  call(value: Value, where: Where): Promise<Value>;
  protected compile(): Waterfall<Value, Where>;
}
type Bail<Value, Where, Result> = AsyncSeriesBailHook<[Value, Where], Result | undefined>;
/** The first tap that answers decides. */
export declare class DecideHook<Value, Where, Result> extends Hook<
  Handler<Value, Where, Result>,
  Bail<Value, Where, Result>
> {
  #private;
  constructor(
    events: HookEvents,
    {
      guards,
    }?: {
      guards?: boolean | undefined;
    },
  );
  call(value: Value, where: Where): Promise<Result | undefined>;
  protected compile(): Bail<Value, Where, Result>;
}
/** Every tap is told, one after another. */
export declare class NotifyHook<Value, Where> extends Hook<
  Handler<Value, Where, unknown>,
  AsyncSeriesHook<[Value, Where]>
> {
  call(value: Value, where: Where): Promise<void>;
  protected compile(): AsyncSeriesHook<[Value, Where]>;
}
