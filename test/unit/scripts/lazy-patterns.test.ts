import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import * as fc from "fast-check";
import { build } from "rolldown";
import { expect, test } from "vitest";
import { lazyPatterns } from "../../../scripts/lazy-patterns.ts";
import * as plain from "../../../src/ui/widgets/markdown/parse.ts";
import { tempFolder } from "../../support/folders.ts";

/** The parser as the build leaves it, and the number of Unicode classes in each pattern that it has made. */
async function built() {
  const file = join(tempFolder(), "parse.cjs");
  await build({ input: "src/ui/widgets/markdown/parse.ts", plugins: [lazyPatterns], output: { file, format: "cjs" } });
  const classes: number[] = [];
  const counting = new Proxy(RegExp, {
    construct(_, [source, flags]) {
      classes.push(String(source).split("\\p{").length - 1);
      return new RegExp(source, flags);
    },
  });
  const parser: Partial<typeof plain> = {};
  runInNewContext(readFileSync(file, "utf8"), { exports: parser, RegExp: counting });
  return { parser, classes };
}

test("a costly pattern is made when it is first needed, and only once", async () => {
  const { parser, classes } = await built();
  const costly = () => classes.filter((count) => count >= 10).length;
  expect(costly()).toBe(0);
  parser.parseInline?.("**one**");
  const needed = costly();
  expect(needed).toBeGreaterThan(0);
  parser.parseInline?.("**two**");
  expect(costly()).toBe(needed);
});

test("the built parser reads emphasis as marked does", async () => {
  const { parser } = await built();
  const part = fc.constantFrom(" ", ..."* ** _ __ ~ ~~ ` a 中文 。 「 $ \\ 😀 [a](b)".split(" "));
  const property = fc.property(fc.array(part, { maxLength: 14, size: "max" }), (parts) => {
    expect(parser.parseInline?.(parts.join(""))).toEqual(plain.parseInline(parts.join("")));
  });
  await fc.assert(property, { seed: 9, numRuns: 1000 });
});
