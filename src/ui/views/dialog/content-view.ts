import { isDeepStrictEqual } from "node:util";
import { describeError } from "../../../core/errors.ts";
import { t } from "../../../core/i18n.ts";
import type { Content } from "../../../core/plugins/ui-api.ts";
import { type KeyLayer, WHEEL_ROWS } from "../../component.ts";
import type { UiHost } from "../../host.ts";
import type { MouseEvent } from "../../terminal/events.ts";
import { fromRich, type Line, lineText, span } from "../../text/line.ts";
import { renderDiff } from "../../widgets/diff/diff.ts";
import { withScrollbar } from "../../widgets/list/scrollbar.ts";
import type { MarkdownLayout } from "../../widgets/markdown/markdown.ts";
import { linesOf, type Rows, wrapRows } from "../../widgets/rows.ts";
import type { PageSearch } from "./page-search.ts";

/** Lines, Markdown or a diff, in an area that scrolls. */
export class ContentView {
  readonly #host: UiHost;
  #content: Content;
  #laidOut: { width: number; rows: Rows } | undefined;
  #markdown: MarkdownLayout | "loading" | undefined;
  /** The user's choice, which outlasts the content. */
  #sideBySide: boolean | undefined;
  #top = 0;
  #shown: { height: number; total: number; rows: Rows } = { height: 0, total: 0, rows: [] };

  constructor(host: UiHost, content: Content = []) {
    this.#host = host;
    this.#content = content;
  }

  /** The first row in view. */
  get top(): number {
    return this.#top;
  }

  /** Such as "1-20/75", or empty if all of it is in view. */
  get position(): string {
    const { height, total } = this.#shown;
    return total > height ? `${this.#top + 1}-${Math.min(total, this.#top + height)}/${total}` : "";
  }

  set(content: Content, { keepPlace }: { keepPlace: boolean }): void {
    if (!keepPlace) this.#top = 0;
    if (isDeepStrictEqual(content, this.#content)) return;
    this.#content = content;
    this.#laidOut = undefined;
  }

  height(width: number, max: number): number {
    return Math.max(1, Math.min(max, this.#rows(width).length));
  }

  /** Shows the next match of a search, or with `from` the first one from that row. */
  find(search: PageSearch, by: 1 | -1, from?: number): void {
    const { height, rows } = this.#shown;
    const row = search.find(rows, by, from);
    if (row !== undefined && (row < this.#top || row >= this.#top + height)) this.#scrollTo(row - (height >> 1));
  }

  render(width: number, height: number, search?: PageSearch): Line[] {
    const rows = this.#rows(width);
    this.#shown = { height, total: rows.length, rows };
    this.#scrollTo(this.#top);
    const plain = linesOf(rows, this.#top, this.#top + height);
    const lines = search ? plain.map((line, y) => search.paint(rows, this.#top + y, line)) : plain;
    return rows.length > height ? withScrollbar(lines, width, this.#top, rows.length) : lines;
  }

  actions(): KeyLayer["actions"] {
    const content = this.#content;
    const { height, total } = this.#shown;
    const by = (rows: number): (() => void) | false => total > height && (() => this.#scrollTo(this.#top + rows));
    const switchSides = (): void => {
      this.#sideBySide = !this.#isSideBySide();
      this.#laidOut = undefined;
    };
    return {
      "page.up": by(-1),
      "page.down": by(1),
      "page.pageUp": by(-Math.max(1, height - 1)),
      "page.pageDown": by(Math.max(1, height - 1)),
      "page.top": by(-total),
      "page.bottom": by(total),
      "page.sideBySide": "diff" in content && switchSides,
      "page.copy": () => this.#host.copy(sourceText(content)),
    };
  }

  mouse({ action }: MouseEvent): void {
    if (action === "wheelUp") this.#scrollTo(this.#top - WHEEL_ROWS);
    if (action === "wheelDown") this.#scrollTo(this.#top + WHEEL_ROWS);
  }

  #scrollTo(top: number): void {
    this.#top = Math.max(0, Math.min(top, this.#shown.total - this.#shown.height));
  }

  #isSideBySide(): boolean {
    return this.#sideBySide ?? ("diff" in this.#content && this.#content.sideBySide === true);
  }

  #rows(outer: number): Rows {
    // The scroll bar's column is always kept free, so that the layout does not depend on the height.
    const width = Math.max(2, outer - 1);
    const content = this.#content;
    if ("markdown" in content) return this.#markdownRows(content.markdown, width);
    if (this.#laidOut?.width !== width) {
      const rows =
        "diff" in content
          ? this.#diffRows(content.diff, width)
          : content.flatMap((line) => wrapRows(fromRich(line), width));
      this.#laidOut = { width, rows };
    }
    return this.#laidOut.rows;
  }

  #diffRows(diff: string, width: number): Rows {
    if (!diff) return wrapRows([span(t("No changes.", "没有改动。"), "muted")], width);
    return renderDiff(diff, width, { sideBySide: this.#isSideBySide() });
  }

  #markdownRows(text: string, width: number): Rows {
    if (typeof this.#markdown === "object") return this.#markdown.rows(text, width);
    if (!this.#markdown) {
      this.#markdown = "loading";
      import("../../widgets/markdown/markdown.ts")
        .then(
          ({ MarkdownLayout }) => {
            this.#markdown = new MarkdownLayout();
          },
          (error: unknown) => this.set([[{ text: describeError(error), tone: "error" }], text], { keepPlace: false }),
        )
        .finally(() => this.#host.redraw());
    }
    return [];
  }
}

function sourceText(content: Content): string {
  if ("diff" in content) return content.diff;
  return "markdown" in content ? content.markdown : content.map((line) => lineText(fromRich(line))).join("\n");
}
