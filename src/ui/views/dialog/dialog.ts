import type { Component, Drawing, KeyLayer } from "../../component.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { filled } from "./frame.ts";

export interface Dialog extends Component {
  /** At the bottom of its pane, or over all of the panes. */
  readonly placement: "pane" | "screen";
  /** How many rows it wants within a pane. */
  height(width: number, max: number): number;
  /** Something that it shows may have changed. */
  refresh?(): void;
}

/** A page with a smaller dialog under it, which has the keys unless `layers` says otherwise. */
export class Stacked implements Dialog {
  readonly placement: Dialog["placement"];
  readonly #upper: Dialog;
  readonly #lower: Dialog;
  readonly #active: "upper" | "lower";
  #split = 0;

  constructor(upper: Dialog, lower: Dialog, active: "upper" | "lower") {
    this.placement = upper.placement;
    this.#upper = upper;
    this.#lower = lower;
    this.#active = active;
  }

  height(width: number, max: number): number {
    return Math.min(max, this.#upper.height(width, max) + this.#lower.height(width, max));
  }

  render(width: number, height: number, focused: boolean): Drawing {
    const rows = this.#lower.height(width, Math.max(height - 6, height >> 1));
    const split = height - rows;
    this.#split = split;
    const upper = this.#upper.render(width, split, focused && this.#active === "upper");
    const lower = this.#lower.render(width, rows, focused && this.#active === "lower");
    const lines = [...filled(upper.lines, split), ...lower.lines];
    if (this.#active === "upper") return { lines, caret: upper.caret };
    return { lines, caret: lower.caret && { x: lower.caret.x, y: lower.caret.y + split } };
  }

  layers(): readonly KeyLayer[] {
    return this.#active === "upper" ? [...this.#lower.layers(), ...this.#upper.layers()] : this.#lower.layers();
  }

  mouse(event: MouseEvent): void {
    if (event.y >= this.#split) this.#lower.mouse?.({ ...event, y: event.y - this.#split });
    else if (this.#active === "upper") this.#upper.mouse?.(event);
  }
}
