import * as fc from "fast-check";
import ignore from "ignore";
import { expect, test } from "vitest";
import { IgnorePatterns } from "../../src/core/ignore-patterns.ts";

const NAMES = ["a", "b", "ab", "文", ".", " ", "!", "#", "[", "]", "\\", "*", "-"];
const SYNTAX = ["*", "**", "?", "/", "/", "[ab]", "[!a]", "[]a]", "[[:alpha:]]", "\\ ", "\\[", "\\*", "\\a", "\r"];
const joined = (parts: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(""));

test("a list of patterns gives what the library gives with all of them", async () => {
  const line = fc.tuple(fc.constantFrom("", "", "!"), joined([...NAMES, "a", "b", ...SYNTAX], 4));
  const path = fc.tuple(
    fc.array(joined([...NAMES, "a", "a", "b", "b"], 2), { minLength: 1, maxLength: 4 }),
    fc.constantFrom("", "/"),
  );
  let matches = 0;
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 6 }), fc.array(path, { minLength: 20, maxLength: 20 }), (lines, paths) => {
      const text = lines.map((parts) => parts.join("")).join("\n");
      const [ours, whole] = [
        new IgnorePatterns(text),
        ignore({ ignorecase: false, allowRelativePaths: true }).add(text),
      ];
      for (const [names, end] of paths) {
        const { ignored, unignored } = whole.test(names.join("/") + end);
        const result = ours.test(names.join("/") + end);
        expect([result.ignored, result.unignored]).toEqual([ignored, unignored]);
        if (ignored || unignored) matches++;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(matches).toBeGreaterThan(500);
});

test("a line of a million open brackets leaves the other patterns working", () => {
  expect(new IgnorePatterns(`x${"[".repeat(1_000_000)}\n*.log`).test("a.log").ignored).toBe(true);
});
