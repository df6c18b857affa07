import { describeError } from "../../core/errors.ts";
import { labelText } from "../../core/i18n.ts";
import type { Content, View } from "../../core/plugins/ui-api.ts";
import type { Component, Drawing, KeyLayer } from "../component.ts";
import type { UiHost } from "../host.ts";
import type { MouseEvent } from "../terminal/events.ts";
import { spaces } from "../text/line.ts";
import { wrap } from "../text/wrap.ts";
import type { Preview } from "./browse/preview.ts";
import { ViewList } from "./browse/view-list.ts";

/** A docked view, about the session in the focused pane. */
export class SidePanel implements Component {
  readonly view: View;
  readonly #host: UiHost;
  readonly #content: ViewList<unknown>;
  #preview: Preview<unknown> | undefined;
  #previewAsked = false;
  #focused = false;

  constructor(view: View, host: UiHost) {
    this.view = view;
    this.#host = host;
    this.#content = new ViewList(host, view, () => host.leavePanel(), { compact: true });
  }

  get title(): string {
    return labelText(this.view.title);
  }

  /** It has nothing to show. Asking keeps its rows up to date, as drawing it does. */
  get hidden(): boolean {
    this.#content.want(this.#host.focusedScope);
    return this.#content.list.length === 0 && !this.#content.placeholder;
  }

  /** More about the selected row, to draw over the panes while the panel has the focus. */
  get preview(): Component | undefined {
    return this.#content.list.selected && this.#preview;
  }

  refresh(): void {
    this.#content.rows.invalidate();
  }

  cover(): void {
    this.#content.rows.putOff();
  }

  /** It is given the focus. The selection starts on the current or first row, and not on the one that once was. */
  enter(): void {
    this.#content.list.resetSelection();
    this.#content.rows.renew();
  }

  opening(): boolean {
    return this.#content.rows.opening;
  }

  render(width: number, height: number, focused: boolean): Drawing {
    const { list } = this.#content;
    this.#content.want(this.#host.focusedScope);
    if (focused) {
      if (!this.#content.rows.loading) list.holdSelection();
      this.#loadPreview();
    } else if (this.#focused) {
      list.releaseSelection();
    }
    this.#focused = focused;
    if (list.length > 0) return { lines: list.render(width, height, focused) };
    return { lines: wrap(this.#content.placeholder ?? [], width - 2, height).map((line) => [spaces(1), ...line]) };
  }

  layers(): KeyLayer[] {
    return [
      this.#content.layer(),
      ...(this.preview?.layers() ?? []),
      ...this.#content.list.layers(true),
      { context: "panel", actions: { "panel.leave": () => this.#host.leavePanel() } },
    ];
  }

  mouse(event: MouseEvent): void {
    // The click that brings the focus only selects, even on the row that was selected before.
    this.#content.list.mouse(event, this.#focused);
  }

  dispose(): void {
    this.#content.rows.stop();
  }

  /** Previews need the Markdown and diff renderers, which the first frame does without. */
  #loadPreview(): void {
    const host = this.#host;
    if (this.#previewAsked || !this.view.preview) return;
    this.#previewAsked = true;
    import("./browse/preview.ts").then(
      ({ Preview }) => {
        const load = (value: unknown): Promise<Content> | Content =>
          this.view.preview?.(value, host.focusedScope) ?? [];
        this.#preview = new Preview(host, () => this.#content.list.selected, load);
        host.redraw();
      },
      (error: unknown) => host.focusedScope.ui?.notify(describeError(error), "error"),
    );
  }
}
