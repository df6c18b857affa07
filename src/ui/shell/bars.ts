import { t } from "../../core/i18n.ts";
import type { KeyTarget } from "../input/dispatcher.ts";
import { showKeys } from "../input/key-syntax.ts";
import type { Binding } from "../input/keymap.ts";
import type { CommandTable } from "../input/table.ts";
import { panesOf } from "../layout/tree.ts";
import { type Line, lineWidth, spaces, span, truncate } from "../text/line.ts";
import { separator, stateMark, stateName } from "./captions.ts";
import type { Pane } from "./pane.ts";
import type { Panes } from "./panes.ts";

export function hint(keys: string, what: string): Line {
  return [span(keys, "key"), span(` ${what}`, "muted")];
}

/** A title that stands in for a short one starts with a capital. */
function midSentence(title: string): string {
  return title.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}

/** The hinted keys that would work now, most useful first. A key that an inner layer takes is shown for that only. */
export function hintsFor(table: CommandTable, { layers, handler }: KeyTarget): Line[] {
  const shown: Binding[] = [];
  const taken = new Set<string>();
  let typing = false;
  // Beside a dialog or a list, the keys that work everywhere would only crowd out its own.
  const inChat = layers.some(({ context }) => context === "chat");
  for (const layer of inChat ? layers : layers.slice(0, -1)) {
    for (const binding of table.keymap.inLayer(layer)) {
      const { keys, command } = binding;
      const [first = ""] = keys;
      const name = keys.join(" ");
      if (binding.hint === undefined && !layer.actions?.[command]) continue;
      if (taken.has(name) || taken.has(first) || (typing && first.length === 1) || !handler(command)) continue;
      taken.add(name);
      if (binding.hint !== undefined && !shown.some((other) => other.command === command)) shown.push(binding);
    }
    typing ||= layer.type !== undefined;
  }
  return shown
    .sort((one, other) => (one.hint ?? 0) - (other.hint ?? 0))
    .map(({ keys, command }) => hint(showKeys(keys), midSentence(table.shortTitle(command, layers))));
}

/** The row of tabs, and the column at which each of them ends. */
export function tabStrip(panes: Panes, width: number, spinner: () => string): { line: Line; ends: number[] } {
  const { all, current } = panes.tabs;
  const room = Math.min(30, Math.floor(width / all.length));
  const labels = all.map((tab, index): Line => {
    const states = panesOf(tab.layout).map((id) => panes.get(id).state);
    const state = (["waiting", "running", "failed"] as const).find((urgent) => states.includes(urgent));
    const mark = state && stateMark(state, spinner);
    const style = tab === current ? "badge" : "muted";
    const name = truncate([span(` ${index + 1} ${panes.get(tab.focus).name}`, style)], room - (mark ? 3 : 1));
    return [...name, ...(mark ? [span(` ${mark.text}`, tab === current ? style : mark.style)] : []), spaces(1, style)];
  });
  return { line: labels.flat(), ends: labels.map((_, index) => lineWidth(labels.slice(0, index + 1).flat())) };
}

/** Points to another pane that waits for the user, or to sessions that work where they cannot be seen. */
export function elsewhere(panes: Panes, keys: string | undefined): Line {
  const waiting = nextWaiting(panes);
  if (waiting) {
    const name = truncate([span(waiting.name, "warning")], 16);
    return [
      ...name,
      span(` ${stateName("waiting")}`, "warning bold"),
      ...(keys ? [separator(), span(keys, "key")] : []),
    ];
  }
  const count = panes.background.filter(({ working }) => working).length;
  return count > 0 ? [span(t(`${count} running out of sight`, `${count} 个在后台运行`), "muted")] : [];
}

export function nextWaiting(panes: Panes): Pane | undefined {
  return panes.all.find((pane) => pane.state === "waiting" && pane !== panes.focused);
}
