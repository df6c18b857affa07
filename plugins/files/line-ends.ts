export const BOM = "\ufeff";

/** With `\n` for every line end. A lone `\r` ends a line only in a text that has no `\n`. */
export function withLineFeeds(text: string): string {
  return text.includes("\n") ? text.replaceAll("\r\n", "\n") : text.replaceAll("\r", "\n");
}

/** The end of the line at `offset`, or of the line before it if that one has none. */
export function lineEndAt(text: string, offset: number): string {
  const next = text.indexOf("\n", offset);
  const at = next >= 0 ? next : text.lastIndexOf("\n");
  if (at < 0) return text.includes("\r") ? "\r" : "\n";
  return text[at - 1] === "\r" ? "\r\n" : "\n";
}

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}
