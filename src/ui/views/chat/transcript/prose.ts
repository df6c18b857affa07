import { oneLine } from "../../../../core/format.ts";
import { plural, t } from "../../../../core/i18n.ts";
import { type Line, pad, spaces, span, truncate, underlay } from "../../../text/line.ts";
import { glyphs } from "../../../theme/glyphs.ts";
import type { Style } from "../../../theme/styles.ts";
import { countLines } from "../../../widgets/editor/draft.ts";
import type { MarkdownLayout } from "../../../widgets/markdown/markdown.ts";
import {
  BLANK_ROW,
  concatRows,
  mapRows,
  type Row,
  type Rows,
  row,
  withMargin,
  wrapRows,
} from "../../../widgets/rows.ts";
import { markdownLibrary } from "./libraries.ts";

// How messages look. Every entry has a sign in its first column and its text from the third.

/** A longer prompt is folded to its start. */
const PROMPT_ROWS = { most: 12, folded: 8 };

export interface Frame {
  width: number;
  open: boolean;
  /** Only so many rows at the end can be seen, so a reply may leave out those before them. */
  enough?: number;
}

export function foldSign(open: boolean): Line {
  return [span(`${open ? glyphs.expanded : glyphs.collapsed} `, "faint")];
}

export function heading(sign: Line, text: Line, width: number): Row {
  return { line: truncate([...sign, ...text], width), margin: 2 };
}

export function moreLines(count: number): Row {
  return row(
    span(t(`${glyphs.ellipsis} ${plural(count, "more line")}`, `${glyphs.ellipsis} 还有 ${count} 行`), "faint"),
  );
}

/** Markdown that is drawn as plain text for the moment that its library takes to load. */
export class Prose {
  #layout: MarkdownLayout | undefined;

  rows(text: string, width: number, enough?: number): Rows {
    const library = markdownLibrary();
    if (!library) return wrapRows([span(text.trim())], width);
    this.#layout ??= new library.MarkdownLayout();
    return this.#layout.rows(text, width, enough);
  }
}

export function promptRows(whole: string, images: number, { width, open }: Frame): Rows {
  const text = whole.trimEnd();
  const shown = open ? text : text.slice(0, (PROMPT_ROWS.most + 1) * width * 2);
  let rows = wrapRows([span(shown)], width - 2);
  if (!open && rows.length > PROMPT_ROWS.most) {
    rows = rows.slice(0, PROMPT_ROWS.folded);
    const wholeLines = rows.filter(({ joiner }) => joiner === undefined).length;
    rows.push(moreLines(Math.max(1, countLines(text) - wholeLines)));
  }
  if (images > 0) rows.push(row(span(t(`[${plural(images, "image")}]`, `[${images} 张图片]`), "muted")));
  const marked = withMargin(rows, [span(`${glyphs.pointer} `, "accent bold")]);
  return mapRows(marked, (inner) => ({ ...inner, line: underlay(pad(inner.line, width), "prompt") }));
}

export interface ReplyText {
  thinking: string;
  text: string;
}

export function replyRows({ thinking, text }: ReplyText, prose: Prose, frame: Frame): Rows {
  const thought = thinking.trim() ? foldedText(t("Thinking", "思考"), thinking.trim(), "thinking", frame) : [];
  if (!text.trim()) return thought;
  const body = withMargin(prose.rows(text, frame.width - 2, frame.enough), [span(`${glyphs.filled} `, "accent")]);
  return concatRows([thought, thought.length > 0 ? [BLANK_ROW] : [], body]);
}

/** One line with the start of `text`, which opens to all of it. */
export function foldedText(label: string, text: string, style: Style, { width, open }: Frame): Rows {
  const start = open ? [] : [span(` ${glyphs.dot} ${oneLine(text, width)}`, "faint")];
  const head = heading(foldSign(open), [span(label, style), ...start], width);
  return open ? concatRows([[head], withMargin(wrapRows([span(text, style)], width - 2), [spaces(2)])]) : [head];
}
