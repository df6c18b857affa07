export const BOM = "\ufeff";

/** `replaceAll` takes dozens of bytes for each match until its result is used, so a long text goes in pieces. */
const PIECE_LENGTH = 2 ** 16;

/** With `\n` for every line end. A lone `\r` ends a line only in a text that has no `\n`. */
export function withLineFeeds(text: string): string {
  const lineEnd = text.includes("\n") ? "\r\n" : "\r";
  if (!text.includes(lineEnd)) return text;
  const pieces: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + PIECE_LENGTH + Number(text[start + PIECE_LENGTH] === "\n");
    pieces.push(text.slice(start, end).split(lineEnd).join("\n"));
  }
  return pieces.join("");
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
