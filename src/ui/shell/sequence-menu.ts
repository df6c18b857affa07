import type { KeyTarget } from "../input/dispatcher.ts";
import { showKeys } from "../input/key-syntax.ts";
import type { Binding } from "../input/keymap.ts";
import type { CommandTable } from "../input/table.ts";
import type { Rect } from "../layout/tree.ts";
import type { Surface } from "../terminal/screen.ts";
import { type Line, lineWidth, pad, spaces, span } from "../text/line.ts";
import { textWidth } from "../text/width.ts";

const GAP = 3;

interface Begun {
  keys: readonly string[];
  candidates: readonly Binding[];
}

interface Entry {
  keys: string;
  title: string;
  usable: boolean;
}

/** "Shift+←" and "Shift+→" give "Shift+←→", and a run of digits gives "1-9". */
function joinKeys(keys: readonly string[]): string {
  const [first = ""] = keys;
  if (keys.length > 2 && keys.every((key) => /^\d$/.test(key))) return `${first}-${keys.at(-1)}`;
  const modifiers = first.slice(0, first.lastIndexOf("+") + 1);
  if (!keys.every((key) => key.startsWith(modifiers))) return keys.join(" ");
  const rests = keys.map((key) => key.slice(modifiers.length));
  return modifiers + rests.join(rests.every((rest) => rest.length === 1) && rests.length > 2 ? "" : " ");
}

/** Commands that share a word, such as the four that move the focus, share an entry. Each shows its first key. */
function entriesOf(table: CommandTable, begun: Begun, { layers, handler }: KeyTarget): Entry[] {
  const byTitle = new Map<string, Binding[]>();
  for (const binding of begun.candidates) {
    const title = table.shortTitle(binding.command, layers);
    const others = byTitle.get(title) ?? [];
    if (!others.some(({ command }) => command === binding.command)) byTitle.set(title, [...others, binding]);
  }
  return [...byTitle].map(([title, bindings]) => ({
    title,
    keys: joinKeys(bindings.map(({ keys }) => showKeys(keys.slice(begun.keys.length)))),
    usable: bindings.some(({ command }) => handler(command)),
  }));
}

function inColumns(entries: readonly Entry[], height: number): Line[] {
  const lines: Line[] = [];
  for (let first = 0; first < entries.length; first += height) {
    const column = entries.slice(first, first + height);
    const keyCells = Math.max(...column.map(({ keys }) => textWidth(keys)));
    const titleCells = Math.max(...column.map(({ title }) => textWidth(title))) + 1;
    for (const [row, { keys, title, usable }] of column.entries()) {
      lines[row] = [
        ...(lines[row] ?? []),
        spaces((first > 0 ? GAP : 1) + keyCells - textWidth(keys)),
        span(keys, usable ? "key bold" : "faint"),
        ...pad([span(` ${title}`, usable ? undefined : "faint")], titleCells),
      ];
    }
  }
  return lines;
}

/** What can follow the keys that have been pressed, in a box at the bottom of `area`. */
export function sequenceMenu(table: CommandTable, begun: Begun, target: KeyTarget, area: Rect): Surface {
  const entries = entriesOf(table, begun, target);
  let lines = inColumns(entries, Math.min(4, entries.length));
  while (lines.length < entries.length && lineWidth(lines[0] ?? []) > area.width - 3) {
    lines = inColumns(entries, lines.length + 1);
  }
  const height = Math.min(area.height, lines.length + 2);
  return {
    area: { ...area, y: area.y + area.height - height, height },
    border: { style: "borderFocused", title: [span(showKeys(begun.keys), "key bold")] },
    lines,
  };
}
