import Turndown from "turndown";

/** Conversion runs on the main thread. Scripts and styles are taken out before this is counted. */
const MAX_HTML_LENGTH = 1_000_000;
/** The time that a numbered list or nested elements take grows with the square of their number. */
const MAX_ELEMENTS = 25_000;

export function toMarkdown(page: string): string {
  const html = page.replace(/<(script|style)[\s>].*?(?:<\/\1>|$)/gis, "");
  const end = convertibleLength(html);
  const markdown = converter().turndown(html.slice(0, end));
  return html.length > end ? `${markdown}\n(The rest of the page is too long to convert.)` : markdown;
}

function converter(): Turndown {
  const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced" });
  // The model copies names from the page, and `max\_size` is not the name.
  turndown.escape = (text) => text;
  return (
    turndown
      .remove(["noscript", "template"])
      .addRule("image", { filter: "img", replacement: () => "" })
      // The library fences only <pre><code>, and makes a paragraph of each cell of a table.
      .addRule("bare code", {
        filter: (node) => node.nodeName === "PRE" && node.firstChild?.nodeName !== "CODE",
        replacement: (code) => `\n\n\`\`\`\n${code.trimEnd()}\n\`\`\`\n\n`,
      })
      .addRule("cell", { filter: ["td", "th"], replacement: (cell) => ` ${cell.trim()} |` })
      .addRule("row", { filter: "tr", replacement: (cells) => `\n|${cells}\n` })
  );
}

function convertibleLength(html: string): number {
  let elements = 0;
  for (const { index } of html.slice(0, MAX_HTML_LENGTH).matchAll(/<[a-z]/gi))
    if (++elements > MAX_ELEMENTS) return index;
  return MAX_HTML_LENGTH;
}
