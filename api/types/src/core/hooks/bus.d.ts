import { Signal, type Unsubscribe } from "../signal.ts";
import { type Hooks } from "./catalogue.ts";
import type { TapOptions } from "./hook.ts";
export interface TapFailure {
  plugin: string;
  hook: string;
  message: string;
}
/** The hooks as one plugin sees them: its taps carry its name. */
export type PluginHooks = {
  readonly [Name in keyof Hooks]: {
    tap(handler: Parameters<Hooks[Name]["tap"]>[1], options?: TapOptions): Unsubscribe;
  };
};
export declare class HookBus {
  #private;
  /** A tap was added or removed. */
  readonly changed: Signal<void>;
  readonly failed: Signal<TapFailure>;
  readonly hooks: Hooks;
  /** Taps that come after `active` turns false, from a plugin that was too slow or has been unloaded, are dropped. */
  forPlugin(plugin: string, active: () => boolean): PluginHooks;
  remove(plugin: string): void;
}
