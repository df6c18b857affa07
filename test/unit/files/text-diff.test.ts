import { applyPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { textHunks, textPatch } from "../../../src/core/text-diff.ts";
import { seededRandom } from "../../support/seeded.ts";

const text = fc.array(fc.constantFrom("a\n", "b\n", "\n", "中"), { maxLength: 25 }).map((lines) => lines.join(""));
const change = fc
  .tuple(text, text, text, text)
  .map(([head, old, next, tail]) => ({ before: head + old + tail, after: head + next + tail }));

/** The lines that the diff adds and removes, once it is known to apply. */
async function counts(before: string, after: string) {
  const patch = await textPatch("f", before, after);
  expect(applyPatch(before, patch) === after).toBe(true);
  const lines = patch.split("\n").slice(2);
  return ["+", "-"].map((sign) => lines.filter((line) => line.startsWith(sign)).length);
}

const entry = (name: string, version = 1) => `"${name}": {\n"version": "${name}@${version}",\n"dev": true\n},\n`;
const names = Array.from({ length: 4000 }, (_, n) => `包${n}`);
const lockFile = names.map((name) => entry(name)).join("");

test("the diff of any change applies", async () => {
  const property = fc.asyncProperty(change, async ({ before, after }) => {
    expect(applyPatch(before, await textPatch("f", before, after))).toBe(after);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a hunk lacks context only at an end of the file, as git and patch demand", async () => {
  const property = fc.asyncProperty(change, async ({ before, after }) => {
    const length = before.split(/(?<=\n)/).length;
    for (const { oldStart, oldLines, lines } of (await textHunks(before, after)) ?? []) {
      const signs = lines.map((line) => line[0]).join("");
      if (oldStart > 1) expect(signs).toMatch(/^ {3}[+-]/);
      if (oldStart + oldLines <= length) expect(signs).toMatch(/[+-] {3}$/);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("thousands of changes among repeated lines are counted exactly", async () => {
  const bumped = names.map((name, n) => entry(name, n % 2 ? 2 : 1));
  expect(await counts(lockFile, bumped.join(""))).toEqual([2000, 2000]);
  const grown = names.map((name, n) => entry(name) + (n % 4 ? "" : entry(`${name}-new`))).join("");
  expect(await counts(lockFile, grown)).toEqual([4000, 0]);
  expect(await counts(grown, lockFile)).toEqual([0, 4000]);
});

test("a large diff applies when lines have moved, and when none occurs once", async () => {
  const random = seededRandom(1);
  const shuffled = names.map((name) => ({ name, at: random() })).sort((a, b) => a.at - b.at);
  const [added, removed] = await counts(lockFile, shuffled.map(({ name }) => entry(name)).join(""));
  expect(added).toBe(removed);
  expect(added).toBeLessThan(16_000);
  const digits = () => `first\n${Array.from({ length: 5000 }, () => `${Math.floor(random() * 10)}\n`).join("")}last`;
  expect((await counts(digits(), digits()))[0]).toBeGreaterThan(1500);
});
