import { oneLine } from "../../../../core/format.ts";
import { t } from "../../../../core/i18n.ts";
import type { Drawing, KeyLayer } from "../../../component.ts";
import { type Line, span, truncate } from "../../../text/line.ts";
import { markRanges } from "../../../text/marks.ts";
import type { Draft } from "../../../widgets/editor/draft.ts";
import { Editor } from "../../../widgets/editor/editor.ts";
import { findAll, patternFor, searchField } from "../../search-field.ts";
import { Menu } from "./menu.ts";

/** Ctrl+R: the earlier prompts that hold the typed text, newest first. */
export class HistorySearch {
  readonly #field = new Editor();
  readonly #menu = new Menu<Draft>();
  readonly #finish: (chosen: Draft | undefined) => void;

  constructor(entries: readonly Draft[], finish: (chosen: Draft | undefined) => void) {
    this.#finish = finish;
    this.#menu.show(entries);
    this.#field.changed.subscribe(() => {
      const pattern = patternFor(this.#field.text);
      this.#menu.show(entries.filter(({ text }) => text.search(pattern) >= 0));
    });
  }

  renderMenu(width: number, maxRows: number): Line[] {
    const pattern = patternFor(this.#field.text);
    return this.#menu.render(width, maxRows, ({ text }) => {
      const at = text.search(pattern);
      const excerpt = oneLine(at > width / 3 ? `…${text.slice(at - Math.floor(width / 8))}` : text, width);
      return { label: truncate(markRanges([span(excerpt)], findAll(excerpt, pattern), "accent bold"), width - 10) };
    });
  }

  render(width: number): Drawing {
    const status = this.#menu.selected ? "" : t("no match", "无匹配");
    return searchField(this.#field, t("History", "历史"), status, width);
  }

  click(y: number): void {
    this.#menu.point(y);
    this.#finish(this.#menu.selected);
  }

  layers(): KeyLayer[] {
    const actions = {
      "history.older": () => this.#menu.move(1),
      "history.newer": () => this.#menu.move(-1),
      "history.accept": () => this.#finish(this.#menu.selected),
      "history.close": () => this.#finish(undefined),
    };
    return [{ context: "history", actions }, ...this.#field.layers()];
  }
}
