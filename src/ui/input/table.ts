import type { Settings } from "../../core/config/schema.ts";
import { describeError } from "../../core/errors.ts";
import type { Hooks } from "../../core/hooks/catalogue.ts";
import { labelText, t } from "../../core/i18n.ts";
import type { Command } from "../../core/plugins/command.ts";
import type { Scope } from "../../core/plugins/scope.ts";
import type { KeyBinding, View } from "../../core/plugins/ui-api.ts";
import type { ActionInfo, KeyLayer } from "../component.ts";
import type { CommandRow } from "../host.ts";
import { showKeys } from "./key-syntax.ts";
import { type Binding, Keymap } from "./keymap.ts";

const componentActions: readonly ActionInfo[] = Object.values(
  import.meta.glob<readonly ActionInfo[]>("../**/actions.ts", { eager: true, import: "actions" }),
).flat();

/** The id of the command that moves the focus to a view's side panel. */
export function panelCommand({ id }: View): string {
  return `panel.show.${id}`;
}

/** Every command with its keys, as they are at one moment: it feeds keys, hints, the palette, help and the docs. */
export class CommandTable {
  readonly keymap: Keymap;
  readonly commands: ReadonlyMap<string, Command>;
  /** The commands that components carry out. */
  readonly actions: ReadonlyMap<string, ActionInfo>;
  /** What plugins and views bind, as they wrote it. */
  readonly defaults: readonly KeyBinding[];
  /** The commands that plugins other than the one with the default keys have bound. */
  readonly boundByPlugins: ReadonlySet<string>;
  /** Among the actions, these work wherever the focus is. */
  readonly #panels: readonly ActionInfo[];
  readonly #bindings = new Map<string, Binding[]>();

  constructor(hooks: Pick<Hooks, "commands" | "keybindings" | "views">, settings: Settings) {
    const rowActions = hooks.views.items.flatMap(({ id: view, actions = [] }) =>
      actions.map((action) => ({ ...action, id: `${view}.${action.id}`, context: view })),
    );
    // Where two plugins bind one key, the later one is asked first, so that a user's plugin wins.
    const byPlugin = new Map<string | undefined, KeyBinding[]>();
    for (const binding of hooks.keybindings.items) {
      const owner = hooks.keybindings.ownerOf(binding);
      byPlugin.getOrInsert(owner, []).push(binding);
    }
    this.defaults = [
      ...[...byPlugin.values()].reverse().flat(),
      ...rowActions.map(({ id, keys, context }) => ({ keys, command: id, context })),
    ];
    const added = [...byPlugin].flatMap(([owner, bindings]) => (owner === "keys" ? [] : bindings));
    this.boundByPlugins = new Set(added.map(({ command }) => command));
    this.keymap = new Keymap(this.defaults, settings);
    this.commands = new Map(hooks.commands.items.map((command) => [command.id, command]));
    this.#panels = hooks.views.items
      .filter(({ side }) => side)
      .map((view) => {
        const name = labelText(view.title);
        return { id: panelCommand(view), title: t(`Go to the panel: ${name}`, `切到侧栏：${name}`), short: name };
      });
    this.actions = new Map([...componentActions, ...rowActions, ...this.#panels].map((action) => [action.id, action]));
    for (const binding of this.keymap.all()) {
      this.#bindings.set(binding.command, [...this.bindingsOf(binding.command), binding]);
    }
  }

  bindingsOf(command: string): readonly Binding[] {
    return this.#bindings.get(command) ?? [];
  }

  keysFor(command: string): string | undefined {
    const [first] = this.bindingsOf(command);
    return first && showKeys(first.keys);
  }

  /** A word or two for a command, which may be one that a layer has declared. */
  shortTitle(id: string, layers: readonly KeyLayer[] = []): string {
    const declared = layers.flatMap((layer) => layer.declared ?? []).find((action) => action.id === id);
    const info = declared ?? this.commands.get(id) ?? this.actions.get(id);
    return info ? labelText(info.short ?? info.title) : id;
  }

  /** A plugin's check that throws makes its command unavailable, with the error as the reason. */
  whyUnavailable(command: Command, scope: Scope): string | undefined {
    try {
      const reason = command.unavailable?.(scope);
      return reason && labelText(reason);
    } catch (error) {
      return describeError(error);
    }
  }

  /** With a scope, each command says why it cannot run there. */
  rows(scope?: Scope): CommandRow[] {
    return [...this.commands.values(), ...this.actions.values()].map(({ id, title }) => {
      const command = this.commands.get(id);
      return {
        id,
        title: labelText(title),
        usage: command?.usage,
        aliases: command?.aliases ?? [],
        bindings: this.bindingsOf(id).map(({ keys, context }) => ({ keys: showKeys(keys), context })),
        unavailable: scope && command && this.whyUnavailable(command, scope),
        action: !command && !this.#panels.some((panel) => panel.id === id),
      };
    });
  }
}
