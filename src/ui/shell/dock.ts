import type { View } from "../../core/plugins/ui-api.ts";
import type { UiHost } from "../host.ts";
import { panelCommand } from "../input/table.ts";
import { fits } from "../layout/geometry.ts";
import type { Layout, Rect } from "../layout/tree.ts";
import { SidePanel } from "../views/side-panels.ts";

export type Side = NonNullable<View["side"]>;

/** Panels fold away before they would make a lone column of panes, or each of several, narrower than this. */
const ROOM = { alone: 80, several: 50 };
const FOLDED_WIDTH = 40;

function dockedWidth(columns: number): number {
  return Math.max(30, Math.min(44, Math.floor(columns / 5)));
}

/** The side panels, and which of them has the focus. */
export class Dock {
  /** The user has put them all away. */
  folded = false;
  #panels: SidePanel[] = [];
  #focused: SidePanel | undefined;
  #placed = new Map<SidePanel, Rect>();

  /** Keeps one panel for each view that has a side. */
  update(views: readonly View[], host: UiHost): void {
    const old = this.#panels;
    this.#panels = views
      .filter(({ side }) => side)
      .map((view) => old.find((panel) => panel.view === view) ?? new SidePanel(view, host));
    for (const panel of old.filter((other) => !this.#panels.includes(other))) panel.dispose();
  }

  get focused(): SidePanel | undefined {
    if (this.#focused && (!this.#panels.includes(this.#focused) || this.#focused.hidden)) this.#focused = undefined;
    return this.#focused;
  }

  set focused(panel: SidePanel | undefined) {
    if (panel !== this.#focused) panel?.enter();
    this.#focused = panel;
  }

  /** Where the panels were put last. */
  get placed(): ReadonlyMap<SidePanel, Rect> {
    return this.#placed;
  }

  on(side: Side): SidePanel[] {
    return this.#panels.filter((panel) => panel.view.side === side && !panel.hidden);
  }

  /** The panel that this command goes to, if it has something to show. */
  panelOf(command: string): SidePanel | undefined {
    return this.#panels.find((panel) => command === panelCommand(panel.view) && !panel.hidden);
  }

  /** Moves the focus to the next panel of a side, and after the last back to the pane. */
  cycle(side: Side): void {
    const panels = this.on(side);
    this.focused = panels[this.#focused ? panels.indexOf(this.#focused) + 1 : 0];
  }

  refresh(): void {
    for (const panel of this.#panels) panel.refresh();
  }

  /** A page takes the whole screen. */
  cover(): void {
    for (const panel of this.#panels) panel.cover();
  }

  /** Places the panels that have room beside `layout`, and the one with the focus in any case. Gives what is left. */
  place(whole: Rect, layout: Layout, zoomed: boolean): Rect {
    const oneColumn = fits(layout, { ...whole, width: ROOM.alone }, { width: ROOM.alone, height: 0 });
    const least = { width: oneColumn ? ROOM.alone : ROOM.several, height: 0 };
    this.#placed = new Map();
    let area = whole;
    for (const side of ["right", "left"] as const) {
      const usual = dockedWidth(whole.width);
      const docks = !this.folded && !zoomed && fits(layout, { ...area, width: area.width - usual }, least);
      const panels = docks || this.focused?.view.side === side ? this.on(side) : [];
      if (panels.length === 0) continue;
      const width = docks ? usual : Math.min(FOLDED_WIDTH, area.width >> 1);
      const x = side === "left" ? area.x : area.x + area.width - width;
      const edge = (index: number): number => Math.round((index * area.height) / panels.length);
      for (const [index, panel] of panels.entries()) {
        this.#placed.set(panel, { x, y: area.y + edge(index), width, height: edge(index + 1) - edge(index) });
      }
      area = { ...area, x: side === "left" ? area.x + width : area.x, width: area.width - width };
    }
    return area;
  }
}
