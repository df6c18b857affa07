import { describeError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { Signal, type Unsubscribe } from "../signal.ts";
import { createHooks, type Hooks } from "./catalogue.ts";
import type { Hook, TapOptions } from "./hook.ts";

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

export class HookBus {
  /** A tap was added or removed. */
  readonly changed = new Signal();
  readonly failed = new Signal<TapFailure>();
  readonly hooks: Hooks = createHooks({
    changed: () => this.changed.emit(),
    failed: (plugin, hook, error) => {
      const name = this.#named.find(([, other]) => other === hook)?.[0] ?? "";
      this.failed.emit({ plugin, hook: name, message: describeError(error) });
    },
  });
  readonly #named: [string, Hook<unknown>][] = Object.entries(this.hooks);

  /** Taps that come after `active` turns false, from a plugin that was too slow or has been unloaded, are dropped. */
  forPlugin(plugin: string, active: () => boolean): PluginHooks {
    const entries = this.#named.map(([name, hook]) => {
      const tap = (handler: unknown, options?: TapOptions): Unsubscribe => {
        if (typeof handler !== "function") {
          const form = `app.hooks.${name}.tap((value, scope) => { … })`;
          throw new UserError(t(`tap takes a function, and no name: ${form}`, `tap 的参数是函数，无需名称：${form}`));
        }
        const untap = hook.tap(plugin, handler, options);
        if (!active()) untap();
        return untap;
      };
      return [name, { tap }];
    });
    return Object.fromEntries(entries);
  }

  remove(plugin: string): void {
    for (const [, hook] of this.#named) hook.removePlugin(plugin);
  }
}
