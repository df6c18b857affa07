import { didYouMean } from "../../core/config/near-miss.ts";
import type { Settings } from "../../core/config/schema.ts";
import { t } from "../../core/i18n.ts";
import { parseKey, parseKeys, showKeys } from "./key-syntax.ts";
import { type Binding, DEFAULT_PREFIX, sameKeys, startsWith } from "./keymap.ts";
import type { CommandTable } from "./table.ts";

/** What is active while the user writes a prompt, innermost first. */
const CHAT_CONTEXTS = ["editor", "chat", "global"];

function notAKey(keys: string): string {
  return t(
    `"${keys}" is not a key. Write keys like "ctrl+o", "alt+enter" or "prefix z".`,
    `“${keys}”不是按键。请写成 "ctrl+o"、"alt+enter" 或 "prefix z" 这样的形式。`,
  );
}

function settingMistakes(table: CommandTable, { keybindings, ui }: Settings): string[] {
  const ids = [...table.commands.keys(), ...table.actions.keys()];
  const contexts = [...new Set(table.defaults.map(({ context = "global" }) => context))];
  const mistakes = parseKey(ui.prefix) ? [] : [`ui.prefix: ${notAKey(ui.prefix)} (${showKeys([DEFAULT_PREFIX])})`];
  for (const [context, changes] of Object.entries(keybindings)) {
    const add = (message: string): number => mistakes.push(`keybindings.${context}: ${message}`);
    // A list that a command opens has a context of its own, which is known only while it is open.
    const nearContext = contexts.includes(context) ? "" : didYouMean(context, contexts);
    if (nearContext) add(t("there is no such context.", "没有这个上下文。") + nearContext);
    for (const [keys, command] of Object.entries(changes)) {
      if (!parseKeys(keys, table.keymap.prefix)) add(notAKey(keys));
      const ownAction = !contexts.includes(context) && command?.startsWith(`${context}.`);
      if (command === null || ownAction || ids.includes(command)) continue;
      add(t(`there is no command "${command}".`, `没有命令“${command}”。`) + didYouMean(command, ids));
    }
  }
  return mistakes;
}

/** What is wrong between a binding and one that is asked after it in the same context, if anything. */
function clash(table: CommandTable, first: Binding, second: Binding): string | undefined {
  if (first.command === second.command) return undefined;
  const [short, long] = first.keys.length <= second.keys.length ? [first, second] : [second, first];
  if (!startsWith(long.keys, short.keys)) return undefined;
  // Commands that apply at different times may share keys: the key goes to the one that can run.
  const command = table.commands.get(short.command);
  if (!first.byUser && (!command || command.unavailable)) return undefined;
  const keys = showKeys(short.keys);
  if (sameKeys(short.keys, long.keys)) {
    return t(
      `${keys} is bound to both ${first.command} and ${second.command} in "${first.context}"; ${first.command} gets it.`,
      `在“${first.context}”中，${keys} 同时绑定了 ${first.command} 和 ${second.command}，由 ${first.command} 响应。`,
    );
  }
  return t(
    `${keys} runs ${short.command} and also begins ${showKeys(long.keys)} (${long.command}) in "${first.context}".`,
    `在“${first.context}”中，${keys} 会运行 ${short.command}，同时又是 ${showKeys(long.keys)}（${long.command}）的开头。`,
  );
}

function clashes(table: CommandTable): string[] {
  const { keymap } = table;
  const bindings = keymap.all();
  // Only bindings that begin alike can clash.
  const start = ({ context, keys }: Binding): string => `${context} ${keys[0]}`;
  const alike = Map.groupBy(bindings, start);
  const found = bindings.flatMap((first) => {
    if (sameKeys(first.keys, [keymap.prefix])) {
      const keys = showKeys(first.keys);
      return t(
        `${keys} is the prefix, so it cannot run ${first.command}.`,
        `${keys} 是前缀键，无法运行 ${first.command}。`,
      );
    }
    const rivals = alike.get(start(first)) ?? [];
    return rivals.slice(rivals.indexOf(first) + 1).flatMap((second) => clash(table, first, second) ?? []);
  });
  const stranded = keymap.defaults.flatMap(({ keys, command, context }) => {
    const taker = keymap.inContext(context).find((binding) => binding.byUser && sameKeys(binding.keys, keys));
    if (!taker || table.bindingsOf(command).length > 0) return [];
    return t(
      `${showKeys(keys)} now runs ${taker.command}, which leaves ${command} without a key.`,
      `${showKeys(keys)} 现在运行 ${taker.command}，${command} 因此没有按键了。`,
    );
  });
  return [...found, ...stranded];
}

/** Added keys that an inner context of the conversation is asked about first. */
function shadowed(table: CommandTable): string[] {
  return CHAT_CONTEXTS.flatMap((context, depth) => {
    const inner = CHAT_CONTEXTS.slice(0, depth).flatMap((name) => table.keymap.inContext(name));
    const added = table.keymap.inContext(context).filter((one) => one.byUser || table.boundByPlugins.has(one.command));
    return added.flatMap(({ keys, command }) => {
      const taker = inner.find((other) => other.command !== command && startsWith(keys, other.keys));
      if (!taker) return [];
      const shown = showKeys(taker.keys);
      return t(
        `${shown} goes to ${taker.command} in "${taker.context}" before it can reach ${command} in "${context}".`,
        `${shown} 会先交给“${taker.context}”中的 ${taker.command}，可能轮不到“${context}”中的 ${command}。`,
      );
    });
  });
}

/** Mistakes in the user's key settings and in plugins' bindings, and keys that get in each other's way. */
export function keyConflicts(table: CommandTable, settings: Settings): string[] {
  const unreadable = table.defaults
    .filter(({ keys }) => !parseKeys(keys, table.keymap.prefix))
    .map(({ keys, command }) => `${command}: ${notAKey(keys)}`);
  return [...new Set([...settingMistakes(table, settings), ...unreadable, ...clashes(table), ...shadowed(table)])];
}
