import type { Settings } from "../../core/config/schema.ts";
import type { KeyBinding } from "../../core/plugins/ui-api.ts";
import type { KeyLayer } from "../component.ts";
import { parseKey, parseKeys } from "./key-syntax.ts";

export const DEFAULT_PREFIX = "ctrl+x";

export interface Binding {
  keys: readonly string[];
  command: string;
  context: string;
  hint: number | undefined;
  /** It comes from the `keybindings` setting. */
  byUser: boolean;
}

export function sameKeys(one: readonly string[], other: readonly string[]): boolean {
  return one.length === other.length && startsWith(one, other);
}

export function startsWith(keys: readonly string[], start: readonly string[]): boolean {
  return start.every((key, index) => keys[index] === key);
}

/** The keys that plugins bind, with the user's changes over them. Keys that cannot be read are left out. */
export class Keymap {
  readonly prefix: string;
  readonly defaults: readonly Binding[];
  readonly #changes: Settings["keybindings"];
  readonly #byContext = new Map<string, Binding[]>();

  constructor(defaults: readonly KeyBinding[], settings: Pick<Settings, "keybindings" | "ui">) {
    this.prefix = parseKey(settings.ui.prefix) ?? DEFAULT_PREFIX;
    this.#changes = settings.keybindings;
    this.defaults = defaults.flatMap((binding) => this.#parse(binding));
  }

  /** Every binding. In each context the user's come first, so a command's first key is the one they chose. */
  all(): Binding[] {
    const contexts = new Set([...Object.keys(this.#changes), ...this.defaults.map(({ context }) => context)]);
    return [...contexts].flatMap((context) => this.inContext(context));
  }

  inContext(context: string): Binding[] {
    return this.#byContext.getOrInsertComputed(context, () => this.#resolve(context, []));
  }

  inLayer({ context, declared }: KeyLayer): Binding[] {
    if (!declared?.length) return this.inContext(context);
    return this.#resolve(
      context,
      declared.flatMap(({ id, keys, hint }) => this.#parse({ keys, command: id, context, hint })),
    );
  }

  #parse({ keys: written, command, context = "global", hint }: KeyBinding): Binding[] {
    const keys = parseKeys(written, this.prefix);
    return keys ? [{ keys, command, context, hint, byUser: false }] : [];
  }

  #resolve(context: string, declared: readonly Binding[]): Binding[] {
    const defaults = [...this.defaults.filter((binding) => binding.context === context), ...declared];
    const changes = Object.entries(this.#changes[context] ?? {}).flatMap(([written, command]) => {
      const keys = parseKeys(written, this.prefix);
      return keys ? [{ keys, command }] : [];
    });
    // A hint belongs to the command, so it stays when the command moves to another key.
    const hints = new Map<string, number | undefined>();
    for (const { command, hint } of defaults) hints.set(command, hints.get(command) ?? hint);
    const own = changes.flatMap(({ keys, command }) =>
      command === null ? [] : [{ keys, command, context, byUser: true }],
    );
    const kept = defaults.filter((binding) => !changes.some(({ keys }) => sameKeys(keys, binding.keys)));
    return [...own, ...kept].map((binding) => ({ ...binding, hint: hints.get(binding.command) }));
  }
}
