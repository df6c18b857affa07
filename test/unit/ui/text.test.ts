import * as fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { box, overlay } from "../../../src/ui/text/box.ts";
import { lineText, lineWidth, pad, sliceLine, span, spread, truncate } from "../../../src/ui/text/line.ts";
import {
  expandTabs,
  graphemeStart,
  graphemes,
  setAmbiguousWidth,
  textWidth,
  widthAtMost,
} from "../../../src/ui/text/width.ts";
import { wrap } from "../../../src/ui/text/wrap.ts";

const unit = fc.constantFrom("a", "word", " ", "中", "文，", "（", "😀", "👨‍👩‍👧", "❤️", "e\u0301", "🇨🇳", "\x1b", "한");
const text = fc.array(unit, { maxLength: 30 }).map((parts) => parts.join(""));
const line = fc.array(text, { maxLength: 4 }).map((parts) => parts.map((part) => span(part)));

function rows(source: string, width: number): string[] {
  return wrap([span(source)], width).map(lineText);
}

it.each([
  ["abc", 3],
  ["中文，", 6],
  ["𠮷", 2],
  ["😀", 2],
  ["👍🏽", 2],
  ["👨‍👩‍👧", 2],
  ["🇨🇳", 2],
  ["❤️", 2],
  ["e\u0301", 1],
  ["a\u200bb", 2],
  ["\x1b[31m", 5],
])("counts %j as %i cells", (source, cells) => {
  expect(textWidth(source)).toBe(cells);
});

it("counts ambiguous symbols as two cells when the setting says so", () => {
  onTestFinished(() => setAmbiguousWidth(1));
  expect(textWidth("●→")).toBe(2);
  setAmbiguousWidth(2);
  expect(textWidth("●→")).toBe(4);
});

it("finds the same graphemes as the Unicode segmenter, forwards and backwards", async () => {
  const property = fc.property(text, (source) => {
    const segments = [...new Intl.Segmenter().segment(source)];
    expect([...graphemes(source)]).toEqual(segments.map(({ segment }) => segment));
    for (const { segment, index } of segments) expect(graphemeStart(source, index + segment.length)).toBe(index);
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
});

it("wraps at spaces, inside long words, and at newlines", () => {
  expect(rows("one two three", 7)).toEqual(["one two", "three"]);
  expect(rows("abcdefgh", 3)).toEqual(["abc", "def", "gh"]);
  expect(rows("a\r\n\nb", 5)).toEqual(["a", "", "b"]);
});

it("moves a wide character that has one cell left to the next row", () => {
  expect(rows("ab中文", 5)).toEqual(["ab中", "文"]);
});

it("starts no row with closing Chinese punctuation, and ends none with opening", () => {
  expect(rows("你好世界，再见", 8)).toEqual(["你好世", "界，再见"]);
  expect(rows("你好啊（世界）", 8)).toEqual(["你好啊", "（世界）"]);
});

it("keeps styles across a break", () => {
  expect(wrap([span("ab ", "bold"), span("cd ef", "accent")], 5)).toEqual([
    [span("ab ", "bold"), span("cd", "accent")],
    [span("ef", "accent")],
  ]);
});

it("wraps without losing text or passing the width", async () => {
  const property = fc.property(line, fc.integer({ min: 2, max: 20 }), (source, width) => {
    const wrapped = wrap(source, width);
    expect(Math.max(...wrapped.map(lineWidth))).toBeLessThanOrEqual(width);
    expect(wrapped.map(lineText).join("").replaceAll(" ", "")).toBe(lineText(source).replaceAll(" ", ""));
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

it("measures and wraps plain text as it does any other", async () => {
  const plain = fc.array(fc.constantFrom("a", "aaaa", " ", "  ", ",", "中", "。", "，"), { maxLength: 40 });
  const property = fc.property(plain, fc.boolean(), fc.integer({ min: 2, max: 20 }), (parts, ascii, width) => {
    const source = parts.filter((part) => !ascii || part < "~").join("");
    const accented = (row: string) => row.replaceAll("a", "a\u0301");
    expect(textWidth(source)).toBe(textWidth(accented(`${source}a`)) - 1);
    expect(rows(source, width).map(accented)).toEqual(rows(accented(source), width));
  });
  await fc.assert(property, { seed: 7, numRuns: 1000 });
});

it.each([1, 2] as const)("never bounds a width too low, with ambiguous characters of %i cells", async (cells) => {
  onTestFinished(() => setAmbiguousWidth(1));
  setAmbiguousWidth(cells);
  const any = fc.oneof(text, fc.string({ unit: "binary" }), fc.constantFrom("α·é", "●→", "#\ufe0f", "\ud800"));
  const property = fc.property(any, (source) => {
    expect(widthAtMost(source)).toBeGreaterThanOrEqual(textWidth(source));
  });
  await fc.assert(property, { seed: 8, numRuns: 500 });
});

it("cuts, pads and frames to the exact number of cells", async () => {
  const property = fc.property(line, line, fc.integer({ min: 6, max: 30 }), fc.nat(10), (one, other, width, from) => {
    expect(lineWidth(pad(one, width))).toBe(width);
    expect(lineWidth(spread(one, other, width))).toBe(width);
    expect(lineWidth(sliceLine(one, from, from + width))).toBe(Math.max(0, Math.min(width, lineWidth(one) - from)));
    expect(box([one], width, { title: other, footer: one }).map(lineWidth)).toEqual([width, width, width]);
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

it("marks only a line that was really cut", () => {
  expect(lineText(truncate([span("中文")], 4))).toBe("中文");
  expect(lineText(truncate([span("中文字")], 4))).toBe("中 …");
});

it("blanks the halves of wide characters under an overlay", () => {
  expect(overlay([[span("中文字")]], [[span("ab")]], 1, 0).map(lineText)).toEqual([" ab 字"]);
});

it("expands tabs to stops counted in cells", () => {
  expect(expandTabs("中\ta\t\tb")).toBe("中  a       b");
});
