import { describeError } from "../../../core/errors.ts";
import { t } from "../../../core/i18n.ts";
import type { Content, Row } from "../../../core/plugins/ui-api.ts";
import type { Component, Drawing, KeyLayer } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { BLANK_LINE, fromRich } from "../../text/line.ts";
import { ContentView } from "../dialog/content-view.ts";
import { FRAMES } from "../dialog/frame.ts";

/** Shows more about the selected row. One row is asked for at a time, so that holding an arrow key stays quick. */
export class Preview<T> implements Component {
  readonly content: ContentView;
  readonly #host: UiHost;
  readonly #selected: () => Row<T> | undefined;
  readonly #load: (value: T) => Promise<Content> | Content;
  #shown: Row<T> | undefined;
  #loading = false;

  constructor(host: UiHost, selected: () => Row<T> | undefined, load: (value: T) => Promise<Content> | Content) {
    this.content = new ContentView(host);
    this.#host = host;
    this.#selected = selected;
    this.#load = load;
  }

  render(width: number, height: number, focused = false): Drawing {
    const row = this.#selected();
    if (row && row !== this.#shown && !this.#loading) {
      this.#loading = true;
      setImmediate(() => this.#show(row));
    }
    const { margin, rows, draw } = FRAMES.screen;
    const style = focused ? "borderFocused" : "border";
    if (!row || !this.#shown) return { lines: draw([], width, height, { title: BLANK_LINE, style }) };
    const lines = this.content.render(width - 2 * margin, height - rows);
    const status = this.#loading && row.id !== this.#shown.id ? this.#host.spinner() : this.content.position;
    return { lines: draw(lines, width, height, { title: fromRich(this.#shown.label), status, style }) };
  }

  layers(): KeyLayer[] {
    return [{ context: "preview", actions: this.content.actions() }];
  }

  mouse(event: MouseEvent): void {
    this.content.mouse(event);
  }

  async #show(row: Row<T>): Promise<void> {
    let content: Content;
    try {
      content = await this.#load(row.value);
    } catch (error) {
      content = [[{ text: `${t("No preview: ", "无法预览：")}${describeError(error)}`, tone: "error" }]];
    }
    const keepPlace = row.id === this.#shown?.id;
    this.content.set(content, { keepPlace });
    this.#shown = row;
    this.#loading = false;
    if (keepPlace) this.#host.redraw();
    else this.#host.hurry();
  }
}
