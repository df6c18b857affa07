/** The lines of a text, each with its line end. Undefined if there are more than `limit`. */
export function splitLines(text: string, limit: number): string[] | undefined {
  const lines: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (lines.push(text.slice(start, end)) > limit) return undefined;
    start = end;
  }
  return lines;
}
