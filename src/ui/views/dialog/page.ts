import type { Content } from "../../../core/plugins/ui-api.ts";
import type { Drawing, KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { box } from "../../text/box.ts";
import { BLANK_LINE, span } from "../../text/line.ts";
import { ContentView } from "./content-view.ts";
import type { Dialog } from "./dialog.ts";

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
    return this.#content.height(width - 4, max - 2) + 2;
  }

  render(width: number, height: number, focused: boolean): Drawing {
    const lines = this.#content.render(width - 4, height - 2);
    while (lines.length < height - 2) lines.push(BLANK_LINE);
    const { position } = this.#content;
    return {
      lines: box(lines, width, {
        title: [span(this.#title, "heading")],
        footer: position ? [span(position, "muted")] : BLANK_LINE,
        style: focused ? "borderFocused" : "border",
      }),
    };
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
