import { t } from "../../../core/i18n.ts";
import type { Drawing } from "../../component.ts";
import { type Line, lineText } from "../../text/line.ts";
import { markRanges, type TextRange } from "../../text/marks.ts";
import { Editor } from "../../widgets/editor/editor.ts";
import type { Rows } from "../../widgets/rows.ts";
import { findAll, patternFor, searchField } from "../search-field.ts";

/** The matches that start in a row. One may run on into the next row of a wrapped line. */
function matchesAt(rows: Rows, index: number, pattern: RegExp): TextRange[] {
  const text = lineText(rows.at(index, "plain")?.line ?? []);
  const next = rows.at(index + 1, "plain");
  const rest = next?.joiner === undefined ? "" : next.joiner + lineText(next.line).slice(next.margin);
  return findAll(text + rest, pattern).filter(([start]) => start < text.length);
}

/** Finds text in a page, as a pager does. */
export class PageSearch {
  readonly field = new Editor();
  /** The field has the keys. */
  typing = true;
  /** The row of the match that was gone to. */
  #current: number | undefined;

  /** Goes to the first match from row `from`, or else from the current match, and round the end. Gives its row. */
  find(rows: Rows, by: 1 | -1, from = (this.#current ?? 0) + by): number | undefined {
    const pattern = patternFor(this.field.text);
    this.#current = undefined;
    for (let step = 0; this.field.text && step < rows.length; step++) {
      const index = (from + step * by + rows.length) % rows.length;
      if (matchesAt(rows, index, pattern).length === 0) continue;
      this.#current = index;
      break;
    }
    return this.#current;
  }

  paint(rows: Rows, index: number, line: Line): Line {
    const ranges = matchesAt(rows, index, patternFor(this.field.text));
    return markRanges(line, ranges, index === this.#current ? "match bold underline" : "selection");
  }

  render(width: number): Drawing {
    const missing = this.field.text !== "" && this.#current === undefined;
    return searchField(this.field, t("Find", "查找"), missing ? t("no match", "无匹配") : "", width);
  }
}
