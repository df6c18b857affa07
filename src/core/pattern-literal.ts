/** Text that is in every path that a pattern in gitignore syntax matches. Most paths lack it, and need no matching. */
export function literalOf(pattern: string): string {
  const pieces = pattern
    .replace(/\\./gs, "*")
    .replace(/\[.*\]/s, "*")
    .split(/^!|[*?/[\]\\\s]/);
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest), "");
}
