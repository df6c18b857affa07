import ignore, { type Ignore } from "ignore";

const OPTIONS = { ignorecase: false, allowRelativePaths: true };

/** Text that is in every path that the pattern matches. */
function literalOf(pattern: string): string {
  const pieces = pattern
    .replace(/\\./gs, "*")
    .replace(/\[(.*\]|.*)/s, "*")
    .split(/^!|[*?/\]\\\s]/);
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest), "");
}

/** A list in gitignore syntax. The library tries every pattern on every path, so it gets only those that might match. */
export class IgnorePatterns {
  readonly #patterns: { index: number; line: string; literal: string; alone?: Ignore }[];
  readonly #matchers = new Map<string, Ignore>();

  constructor(text: string) {
    const lines = text.split("\n").filter((line) => !/^(#|\r?$)/.test(line));
    this.#patterns = lines.map((line, index) => ({ index, line, literal: literalOf(line), alone: undefined }));
  }

  /** False if no part of `path` can match. */
  mightMatch(path: string): boolean {
    return this.#patterns.some(({ literal }) => path.includes(literal));
  }

  /** A folder's path ends in a slash. */
  test(path: string): { ignored: boolean; unignored: boolean } {
    const likely = this.#patterns.filter(({ literal }) => path.includes(literal));
    if (likely.length === 0) return { ignored: false, unignored: false };
    const matcher = this.#matchers.getOrInsertComputed(likely.map(({ index }) => index).join(), () =>
      ignore(OPTIONS).add(likely.map((pattern) => (pattern.alone ??= ignore(OPTIONS).add(pattern.line)))),
    );
    return matcher.test(path);
  }
}
