import type { Links, MarkedToken, Tokens } from "marked";
import { BLANK_LINE, type Line, spaces, span, underlay } from "../../text/line.ts";
import { expandTabs } from "../../text/width.ts";
import { glyphs } from "../../theme/glyphs.ts";
import type { Style } from "../../theme/styles.ts";
import { BLANK_ROW, indentRows, type Row, row, wrapRows } from "../rows.ts";
import { highlightCode } from "./highlight.ts";
import { renderInline } from "./inline.ts";
import { known } from "./parse.ts";
import { renderTable } from "./table.ts";

/** Long code is coloured in pieces, so that only the last one is done again while it streams. */
const CODE_PIECE = { least: 30, most: 200 };

/** Lays out blocks. What was laid out in the last pass, down to a list item or a piece of code, is used again. */
export class BlockRenderer {
  readonly #links: Links;
  #previous = new Map<string, Row[]>();
  #current = new Map<string, Row[]>();

  constructor(links: Links = {}) {
    this.#links = links;
  }

  startPass(): void {
    this.#previous = this.#current;
    this.#current = new Map();
  }

  block(token: MarkedToken, width: number, depth = 0): Row[] {
    if (token.type === "space" || token.type === "checkbox") return [];
    // marked rebuilds the source of nested blocks loosely, so theirs is no safe key.
    if (depth > 0) return this.#layOut(token, width, depth);
    return this.#cached(`${token.type} ${token.raw}`, () => this.#layOut(token, width, depth));
  }

  #layOut(token: MarkedToken, width: number, depth: number): Row[] {
    switch (token.type) {
      case "heading": {
        const style: Style = token.depth === 1 ? "heading underline" : token.depth === 2 ? "heading" : "bold";
        return wrapRows(renderInline(token.text, this.#links, style), width);
      }
      case "paragraph":
      case "text":
        return wrapRows(renderInline(token.text, this.#links), width);
      case "code":
        return this.#code(token, width);
      case "list":
        return this.#list(token, width, depth);
      case "blockquote": {
        const bar = [span(glyphs.bar, "quote"), spaces(1)];
        const rows = this.#nested(known(token.tokens), width - 2, depth + 1, true);
        const quoted = rows.map((inner) => ({ ...inner, line: underlay(inner.line, "quote") }));
        return indentRows(quoted, bar, bar);
      }
      case "table":
        return renderTable(token, width, this.#links);
      case "def":
        return wrapRows([span(token.raw.trim(), "faint")], width);
      case "hr":
        return [row(span(glyphs.horizontal.repeat(Math.max(1, width)), "border"))];
      default:
        return wrapRows([span(token.raw.replace(/^\n+/, "").trimEnd())], width);
    }
  }

  #nested(tokens: MarkedToken[], width: number, depth: number, spaced: boolean): Row[] {
    const blocks = tokens.map((token) => this.block(token, width, depth)).filter((rows) => rows.length > 0);
    if (blocks.length === 0) return [BLANK_ROW];
    return blocks.flatMap((rows, index) => (spaced && index > 0 ? [BLANK_ROW, ...rows] : rows));
  }

  #list(list: Tokens.List, width: number, depth: number): Row[] {
    const first = list.start === "" ? 1 : list.start;
    const digits = String(first + list.items.length - 1).length;
    return list.items.flatMap((item, index) => {
      const bullet = list.ordered ? `${String(first + index).padStart(digits)}.` : depth % 2 ? "-" : glyphs.bullet;
      const box = item.checked ? `[${glyphs.done}]` : "[ ]";
      const marker = !item.task ? `${bullet} ` : list.ordered ? `${bullet} ${box} ` : `${box} `;
      const rows = this.#cached(`item ${width} ${depth} ${list.loose} ${marker}${item.raw}`, () => {
        const tokens = known(item.tokens).map((token, at) => (item.task && at === 0 ? withoutBox(token) : token));
        const content = this.#nested(tokens, width - marker.length, depth + 1, list.loose);
        // The marker is text: a copied list keeps it.
        return indentRows(content, [span(marker, item.checked ? "success" : "muted")]).map((inner, y) =>
          y === 0 ? { ...inner, margin: 0 } : inner,
        );
      });
      return list.loose && index > 0 ? [BLANK_ROW, ...rows] : rows;
    });
  }

  #code({ text, lang = "" }: Tokens.Code, width: number): Row[] {
    const [label = ""] = lang.split(/[\s:,{]/);
    return pieces(text).flatMap((piece) =>
      this.#cached(`piece ${width} ${label} ${piece}`, () => codeRows(piece, label, width)),
    );
  }

  #cached(key: string, layOut: () => Row[]): Row[] {
    return this.#current.getOrInsertComputed(key, () => this.#previous.get(key) ?? layOut());
  }
}

/** Counting rows needs no colours, so a piece is coloured only when one of its rows is drawn. */
function codeRows(code: string, label: string, width: number): Row[] {
  const bar = [span(glyphs.vertical, "border"), spaces(1)];
  let coloured: Row[] | undefined;
  const colour = (): Row[] => {
    const rows = highlightCode(code, label).flatMap((line) => wrapRows(line, width - 2));
    return indentRows(rows, bar, bar);
  };
  return wrapRows([span(code)], width - 2).map(({ joiner }, index) => ({
    margin: 2,
    joiner,
    get line(): Line {
      coloured ??= colour();
      return coloured[index]?.line ?? BLANK_LINE;
    },
  }));
}

/** In a loose list marked leaves the box in the item's first paragraph. */
function withoutBox(token: MarkedToken): MarkedToken {
  return token.type === "paragraph" ? { ...token, text: token.text.replace(/^\[[ xX]\] +/, "") } : token;
}

/** Cuts before an unindented line that follows a blank one, which is seldom inside a comment or a string. */
function pieces(code: string): string[] {
  const lines = code.split("\n").map((line) => expandTabs(line));
  const found: string[] = [];
  let start = 0;
  lines.forEach((line, index) => {
    const atTopLevel = lines[index - 1] === "" && /^\S/.test(line);
    if (index - start < (atTopLevel ? CODE_PIECE.least : CODE_PIECE.most)) return;
    found.push(lines.slice(start, index).join("\n"));
    start = index;
  });
  return [...found, lines.slice(start).join("\n")];
}
