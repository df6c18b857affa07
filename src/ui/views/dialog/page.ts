import type { Content } from "../../../core/plugins/ui-api.ts";
import type { Drawing, KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { span } from "../../text/line.ts";
import { ContentView } from "./content-view.ts";
import type { Dialog } from "./dialog.ts";
import { FRAMES } from "./frame.ts";

/** Text to read and scroll. A diff starts out with the whole screen, and other text within the pane. */
export class Page implements Dialog {
  placement: Dialog["placement"];
  readonly #title: string;
  readonly #content: ContentView;
  readonly #close: () => void;

  constructor(host: UiHost, title: string, content: Content, close: () => void) {
    this.placement = "diff" in content ? "screen" : "pane";
    this.#title = title;
    this.#content = new ContentView(host, content);
    this.#close = close;
  }

  height(width: number, max: number): number {
    const { margin, rows } = FRAMES[this.placement];
    return this.#content.height(width - 2 * margin, max - rows) + rows;
  }

  render(width: number, height: number, focused: boolean): Drawing {
    const { margin, rows, draw } = FRAMES[this.placement];
    const lines = this.#content.render(width - 2 * margin, height - rows);
    const title = [span(this.#title, "heading")];
    const style = focused ? "borderFocused" : "border";
    return { lines: draw(lines, width, height, { title, status: this.#content.position, style }) };
  }

  layers(): KeyLayer[] {
    const zoom = (): void => {
      this.placement = this.placement === "pane" ? "screen" : "pane";
    };
    const actions = { ...this.#content.actions(), "preview.zoom": zoom, "dialog.cancel": this.#close };
    return ["dialog", "page"].map((context) => ({ context, actions }));
  }

  mouse(event: MouseEvent): void {
    this.#content.mouse(event);
  }
}
