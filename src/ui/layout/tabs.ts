import { type Axis, type Layout, mapPanes, panesOf, removePane, splitPane } from "./tree.ts";

export interface Tab {
  layout: Layout;
  focus: string;
  /** The pane that has the focus fills the tab. */
  zoomed: boolean;
}

/** Which pane is where. There is always a tab, and a pane is in one of them only. */
export class Tabs {
  #all: Tab[];
  #current: Tab;

  constructor(pane: string) {
    this.#current = { layout: pane, focus: pane, zoomed: false };
    this.#all = [this.#current];
  }

  get all(): readonly Tab[] {
    return this.#all;
  }

  get current(): Tab {
    return this.#current;
  }

  get panes(): string[] {
    return this.#all.flatMap(({ layout }) => panesOf(layout));
  }

  /** Takes over saved tabs, if they have the pane that has the focus. */
  restore(tabs: readonly Tab[]): void {
    const { focus } = this.#current;
    if (!tabs.some(({ layout }) => panesOf(layout).includes(focus))) return;
    this.#all = [...tabs];
    this.focus(focus);
  }

  /** Goes to a pane in any tab. */
  focus(pane: string): void {
    const tab = this.#tabOf(pane);
    if (!tab) return;
    tab.zoomed &&= tab.focus === pane;
    tab.focus = pane;
    this.#current = tab;
  }

  /** Goes to a tab. The count wraps around at both ends. */
  select(index: number): void {
    this.#current = this.#all.at(index % this.#all.length) ?? this.#current;
  }

  add(pane: string): void {
    this.#current = { layout: pane, focus: pane, zoomed: false };
    this.#all.push(this.#current);
  }

  split(target: string, added: string, axis: Axis): void {
    this.focus(target);
    this.#current.layout = splitPane(this.#current.layout, this.#current.focus, added, axis);
    this.focus(added);
  }

  replace(old: string, pane: string): void {
    const tab = this.#tabOf(old);
    if (!tab) return;
    tab.layout = mapPanes(tab.layout, (other) => (other === old ? pane : other)) ?? pane;
    if (tab.focus === old) tab.focus = pane;
  }

  /** The very last pane stays. */
  remove(pane: string): void {
    const tab = this.#tabOf(pane);
    if (!tab || this.panes.length === 1) return;
    const before = panesOf(tab.layout).indexOf(pane) - 1;
    const layout = removePane(tab.layout, pane);
    if (layout === undefined) {
      const index = this.#all.indexOf(tab);
      this.#all.splice(index, 1);
      if (tab === this.#current) this.select(Math.max(0, index - 1));
      return;
    }
    tab.layout = layout;
    tab.zoomed = false;
    if (tab.focus === pane) tab.focus = panesOf(layout)[Math.max(0, before)] ?? tab.focus;
  }

  #tabOf(pane: string): Tab | undefined {
    return this.#all.find(({ layout }) => panesOf(layout).includes(pane));
  }
}
