import type { Content } from "../../../core/plugins/ui-api.ts";
import type { Drawing, KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { span } from "../../text/line.ts";
import { ContentView } from "./content-view.ts";
import type { Dialog } from "./dialog.ts";
import { FRAMES, filled } from "./frame.ts";
import { PageSearch } from "./page-search.ts";

/** Text to read and scroll. A diff starts out with the whole screen, and other text within the pane. */
export class Page implements Dialog {
  placement: Dialog["placement"];
  readonly #title: string;
  readonly #content: ContentView;
  readonly #close: () => void;
  #search: PageSearch | undefined;

  constructor(host: UiHost, title: string, content: Content, close: () => void) {
    this.placement = "diff" in content ? "screen" : "pane";
    this.#title = title;
    this.#content = new ContentView(host, content);
    this.#close = close;
  }

  height(width: number, max: number): number {
    const { margin, rows } = FRAMES[this.placement];
    const taken = rows + (this.#search ? 1 : 0);
    return this.#content.height(width - 2 * margin, max - taken) + taken;
  }

  render(width: number, height: number, focused: boolean): Drawing {
    const { margin, rows, draw } = FRAMES[this.placement];
    const search = this.#search;
    const field = search?.render(width - 2 * margin);
    const room = Math.max(1, height - rows - (field ? 1 : 0));
    const text = this.#content.render(width - 2 * margin, room, search);
    const lines = field ? [...filled(text, room), ...field.lines] : text;
    const title = [span(this.#title, "heading")];
    const style = focused ? "borderFocused" : "border";
    const caret = search?.typing && field?.caret ? { x: margin + field.caret.x, y: 1 + room } : undefined;
    return { lines: draw(lines, width, height, { title, status: this.#content.position, style }), caret };
  }

  layers(): KeyLayer[] {
    const search = this.#search;
    if (search?.typing) return this.#searchLayers(search);
    const step = (by: 1 | -1): (() => void) | undefined => search && (() => this.#content.find(search, by));
    const zoom = (): void => {
      this.placement = this.placement === "pane" ? "screen" : "pane";
    };
    const actions = {
      ...this.#content.actions(),
      "page.find": () => this.#openSearch(),
      "page.findNext": step(1),
      "page.findPrevious": step(-1),
      "preview.zoom": zoom,
      "dialog.cancel": this.#close,
    };
    return ["dialog", "page"].map((context) => ({ context, actions }));
  }

  mouse(event: MouseEvent): void {
    this.#content.mouse(event);
  }

  #openSearch(): void {
    const search = new PageSearch();
    const from = this.#content.top;
    search.field.changed.subscribe(() => this.#content.find(search, 1, from));
    this.#search = search;
  }

  #searchLayers(search: PageSearch): KeyLayer[] {
    const cancel = (): void => {
      this.#search = undefined;
    };
    const accept = (): void => {
      search.typing = false;
      if (!search.field.text) cancel();
    };
    return [
      ...search.field.layers(),
      { context: "dialog", actions: { "dialog.accept": accept, "dialog.cancel": cancel } },
    ];
  }
}
