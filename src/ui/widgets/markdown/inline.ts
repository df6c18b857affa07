import type { Links, MarkedToken } from "marked";
import { type Line, lineText, span } from "../../text/line.ts";
import { mixStyles, type Style } from "../../theme/styles.ts";
import { known, parseInline } from "./parse.ts";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };

/** Line breaks are kept as the author wrote them, so none turns into a space between Chinese characters. */
export function renderInline(source: string, links: Links, style?: Style): Line {
  return spansOf(parseInline(source, links), style);
}

function spansOf(tokens: MarkedToken[], style: Style | undefined): Line {
  return tokens.flatMap((token) => {
    switch (token.type) {
      case "strong":
        return spansOf(known(token.tokens), mixStyles(style, "bold"));
      case "em":
        return spansOf(known(token.tokens), mixStyles(style, "italic"));
      case "del":
        // A single tilde is far more often "about" or a range, as in 3~5, than a deletion.
        return token.raw.startsWith("~~")
          ? spansOf(known(token.tokens), mixStyles(style, "strike"))
          : [span("~", style), ...spansOf(known(token.tokens), style), span("~", style)];
      case "codespan":
        return [span(token.text, mixStyles(style, "code"))];
      case "link":
      case "image": {
        // The address is always shown, so that a label cannot disguise it.
        const label = spansOf(known(token.tokens), mixStyles(style, "link"));
        const bare = [token.href, token.href.replace(/^(mailto:|https?:\/\/)/, "")].includes(lineText(label));
        return bare ? label : [...label, span(` (${token.href})`, mixStyles(style, "muted"))];
      }
      case "br":
        return [span("\n")];
      case "escape":
        return [span(token.text, style)];
      case "html":
        return [span(/^<br\s*\/?>$/i.test(token.raw) ? "\n" : token.raw, style)];
      default:
        return [span(decodeEntities(token.raw), style)];
    }
  });
}

function decodeEntities(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|nbsp);/g, (whole, name: string) => ENTITIES[name] ?? whole);
}
