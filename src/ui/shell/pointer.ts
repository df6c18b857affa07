import { axisOf, contains, moveEdge, placePanes } from "../layout/geometry.ts";
import type { Direction } from "../layout/tree.ts";
import type { MouseEvent } from "../terminal/events.ts";
import { SidePanel } from "../views/side-panels.ts";
import { Pane } from "./pane.ts";
import type { Shell } from "./shell.ts";
import type { Placed } from "./stage.ts";

const DOUBLE_CLICK_MS = 400;

/** Sends the mouse to what is under it. Borders resize, a title zooms, and the right button offers pane commands. */
export class Pointer {
  readonly #shell: Shell;
  /** What the last press took hold of. It gets the drag and the release, wherever they are. */
  #held: { placed: Placed; edge: Direction | undefined } | undefined;
  #titleClick: { pane: Pane; at: number } | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  handle(event: MouseEvent): void {
    if (event.action === "press") {
      this.#press(event);
    } else if (event.action === "drag" || event.action === "release") {
      const { placed, edge } = this.#held ?? {};
      if (placed?.component instanceof Pane && edge) this.#dragEdge(placed.component, edge, event);
      else if (placed) deliver(placed, event);
      if (event.action === "release") this.#held = undefined;
    } else {
      const placed = this.#shell.stage.at(event);
      if (placed) deliver(placed, event);
    }
  }

  #press(event: MouseEvent): void {
    const { stage, panes, dock } = this.#shell;
    const placed = stage.at(event);
    this.#held = undefined;
    if (!placed) {
      const tab = event.y === 0 ? stage.tabEnds.findIndex((end) => event.x < end) : -1;
      if (tab >= 0) panes.tabs.select(tab);
      return;
    }
    const { component } = placed;
    if (component instanceof SidePanel) dock.focused = component;
    if (component instanceof Pane) {
      this.#shell.focus(component);
      if (event.button === "right") {
        this.#shell.runCommand("pane.menu");
        return;
      }
      if (event.y === placed.area.y) this.#clickTitle(component);
    }
    const edge = placed.border && edgeAt(placed, event);
    if (component instanceof Pane || !edge) this.#held = { placed, edge };
    if (!edge) deliver(placed, event);
  }

  #clickTitle(pane: Pane): void {
    const at = performance.now();
    const double = this.#titleClick?.pane === pane && at - this.#titleClick.at < DOUBLE_CLICK_MS;
    this.#titleClick = double ? undefined : { pane, at };
    if (double && this.#shell.panes.inTab.length > 1) this.#shell.runCommand("pane.zoom");
  }

  #dragEdge(pane: Pane, edge: Direction, event: MouseEvent): void {
    const tab = this.#shell.panes.tabs.current;
    const area = this.#shell.stage.paneArea;
    const place = placePanes(tab.layout, area).get(pane.id);
    if (!place || tab.zoomed || event.action === "release") return;
    const { x, y, width, height } = place;
    const from = { left: x, right: x + width - 1, up: y, down: y + height - 1 }[edge];
    const cells = (axisOf(edge) === "row" ? event.x : event.y) - from;
    tab.layout = moveEdge(tab.layout, area, pane.id, edge, cells) ?? tab.layout;
  }
}

function deliver({ component, content }: Placed, event: MouseEvent): void {
  component.mouse?.({ ...event, x: event.x - content.x, y: event.y - content.y });
}

function edgeAt({ area, content }: Placed, point: MouseEvent): Direction | undefined {
  if (contains(content, point)) return undefined;
  if (point.x === area.x) return "left";
  if (point.x === area.x + area.width - 1) return "right";
  if (point.y === area.y) return "up";
  return point.y === area.y + area.height - 1 ? "down" : undefined;
}
