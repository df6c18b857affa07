/** One UTF-16 code unit as JSON and regular expressions spell it: `\u4e2d`. */
export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
