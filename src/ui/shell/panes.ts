import type { Scope } from "../../core/plugins/scope.ts";
import { fits, MIN_PANE, placePanes } from "../layout/geometry.ts";
import { Tabs } from "../layout/tabs.ts";
import { type Axis, gridOf, panesOf, type Rect, splitPane } from "../layout/tree.ts";
import type { Pane } from "./pane.ts";

/** Beyond two, panes that would be narrower than this are arranged as a grid. */
const READABLE_WIDTH = 40;

/** The pane of every session that has been shown. One that is in no tab is still working out of sight. */
export class Panes {
  readonly tabs: Tabs;
  readonly #byId = new Map<string, Pane>();
  readonly #create: (scope: Scope) => Pane;

  constructor(first: Scope, create: (scope: Scope) => Pane) {
    this.#create = create;
    this.tabs = new Tabs(this.ensure(first).id);
  }

  get all(): Pane[] {
    return [...this.#byId.values()];
  }

  get focused(): Pane {
    return this.get(this.tabs.current.focus);
  }

  get inTab(): Pane[] {
    return panesOf(this.tabs.current.layout).map((id) => this.get(id));
  }

  get background(): Pane[] {
    const placed = this.tabs.panes;
    return this.all.filter(({ id }) => !placed.includes(id));
  }

  get(id: string): Pane {
    const pane = this.#byId.get(id);
    if (!pane) throw new Error(`Session ${id} has no pane`);
    return pane;
  }

  ensure(scope: Scope): Pane {
    const known = this.#byId.get(scope.id);
    if (known?.runner === scope) return known;
    // A session that has been closed and opened again keeps its place.
    known?.dispose();
    const pane = this.#create(scope);
    this.#byId.set(scope.id, pane);
    return pane;
  }

  /** Goes to the session's pane, or else gives it one in place of `from`, next to it, or in a tab. */
  show(scope: Scope, where: "here" | "right" | "below" | "tab", from: Pane, area: Rect): void {
    const { id } = this.ensure(scope);
    const { tabs } = this;
    if (!tabs.panes.includes(id)) {
      const target = tabs.panes.includes(from.id) ? from.id : tabs.current.focus;
      if (where === "here") {
        tabs.replace(target, id);
        return;
      }
      tabs.focus(target);
      if (where === "tab") tabs.add(id);
      else this.#split(id, where === "right" ? "row" : "column", area);
    }
    tabs.focus(id);
  }

  /** Where the current tab's panes go. If some would be too small to use, the one with the focus takes it all. */
  place(area: Rect): Map<Pane, Rect> {
    const { layout, focus, zoomed } = this.tabs.current;
    const places = placePanes(zoomed || !fits(layout, area) ? focus : layout, area);
    return new Map([...places].map(([id, place]) => [this.get(id), place]));
  }

  /** Rearranges the current tab as the grid whose panes are best to read. False if there is no room for one. */
  tile(area: Rect, panes = panesOf(this.tabs.current.layout)): boolean {
    const widest = Math.max(1, Math.min(panes.length, Math.floor(area.width / READABLE_WIDTH)));
    const rows = Math.ceil(panes.length / widest);
    const grid = gridOf(panes, Math.ceil(panes.length / rows));
    if (!fits(grid, area)) return false;
    this.tabs.current.layout = grid;
    this.tabs.current.zoomed = false;
    return true;
  }

  forget(pane: Pane): void {
    this.tabs.remove(pane.id);
    this.#byId.delete(pane.id);
    pane.dispose();
  }

  #split(added: string, axis: Axis, area: Rect): void {
    const { layout, focus } = this.tabs.current;
    const wanted = splitPane(layout, focus, added, axis);
    const least = typeof layout === "string" || axis === "column" ? MIN_PANE : { ...MIN_PANE, width: READABLE_WIDTH };
    if (fits(wanted, area, least)) this.tabs.split(focus, added, axis);
    else if (!this.tile(area, panesOf(wanted))) this.tabs.add(added);
  }
}
