import ignore, { type Ignore } from "ignore";
import { literalOf } from "../../pattern-literal.ts";

const OPTIONS = { ignorecase: false, allowRelativePaths: true };

/** A list in gitignore syntax. The library tries every pattern on every path, so it gets only those that might match. */
export class IgnorePatterns {
  readonly #patterns: { index: number; line: string; literal: string; alone?: Ignore }[];
  readonly #matchers = new Map<string, Ignore>();

  constructor(text: string) {
    const lines = text.split("\n").filter((line) => !/^(#|\r?$)/.test(line));
    this.#patterns = lines.map((line, index) => ({ index, line, literal: literalOf(line), alone: undefined }));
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
