import { Lexer, type Links, Marked, type MarkedToken, type Token } from "marked";
import cjkFriendly from "marked-cjk-friendly";

/** Past these limits Markdown is shown as it was written, since marked takes more than linear time or overflows. */
const LONGEST_LINE = 20_000;
const LONGEST_PARAGRAPH = 8000;
const MOST_DEFINITIONS = 200;
const DEEPEST_INLINE = 30;
const DEEPEST_NESTING = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){30}|^[ \t]{100,}(?:[-*+]|\d+[.)]) /m;

const { defaults } = new Marked(cjkFriendly());

/** marked calls `inlineTokens` again for what is inside each emphasis or link. */
class ShallowLexer extends Lexer {
  #depth = 0;

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    if (this.#depth > DEEPEST_INLINE) return [{ type: "text", raw: source, text: source }];
    this.#depth++;
    const inside = super.inlineTokens(source, tokens);
    this.#depth--;
    return inside;
  }
}

/** Blocks only: their inline content is parsed when they are laid out. */
export function parseBlocks(source: string): MarkedToken[] {
  const overlong = source.length > LONGEST_LINE && source.split("\n").some((line) => line.length > LONGEST_LINE);
  if (overlong || DEEPEST_NESTING.test(source)) {
    return [{ type: "html", raw: source, text: source, pre: false, block: true }];
  }
  return known(new Lexer(defaults).blockTokens(source, []));
}

/** The addresses that lines such as `[id]: https://…` give to reference-style links. */
export function linkDefinitions(source: string): Links {
  const lines = source.includes("]:") ? source.match(/^ {0,3}\[[^\]\n]{1,200}\]: .{1,2000}$/gm) : null;
  if (!lines) return {};
  const lexer = new Lexer(defaults);
  lexer.blockTokens(lines.slice(0, MOST_DEFINITIONS).join("\n\n"), []);
  return lexer.tokens.links;
}

export function parseInline(source: string, links?: Links): MarkedToken[] {
  if (source.length > LONGEST_PARAGRAPH || !/[*_`~[<\\&]|:\/\//.test(source)) {
    return [{ type: "text", raw: source, text: source }];
  }
  const lexer = new ShallowLexer(defaults);
  Object.assign(lexer.tokens.links, links);
  return known(lexer.inlineTokens(source));
}

/** marked's Token also stands for those of extensions, and none that is in use here adds any. */
export function known(tokens: Token[]): MarkedToken[] {
  return tokens.filter((token): token is MarkedToken => typeof token.type === "string");
}

/** The source of each fenced block, in order, without the indent of the list or quote that holds it. */
export function codeBlocks(source: string): { language: string; code: string }[] {
  const within = (tokens: MarkedToken[]): { language: string; code: string }[] =>
    tokens.flatMap((token) => {
      if (token.type === "code") return [{ language: token.lang ?? "", code: token.text }];
      if (token.type === "list") return token.items.flatMap((item) => within(known(item.tokens)));
      return token.type === "blockquote" ? within(known(token.tokens)) : [];
    });
  return within(parseBlocks(source.replaceAll("\r\n", "\n")));
}
