import { createTwoFilesPatch } from "diff";
import { expect, test } from "vitest";
import { lineText, lineWidth } from "../../../src/ui/text/line.ts";
import { PageSearch } from "../../../src/ui/views/dialog/page-search.ts";
import { type DiffOptions, renderDiff } from "../../../src/ui/widgets/diff/diff.ts";
import { concatRows, linesOf, withMargin } from "../../../src/ui/widgets/rows.ts";

const patch = (before: string, after: string) => createTwoFilesPatch("a/x.txt", "b/x.txt", before, after);
const shown = (diff: string, width = 40, options?: DiffOptions) =>
  linesOf(renderDiff(diff, width, options)).map((line) => lineText(line).trimEnd());

test("shows the file, its counts, and numbered lines with signs", () => {
  expect(shown(patch("a\nb\nc\n", "a\nB\nc\nd\n"))).toEqual([
    "x.txt +2 -1",
    " 1   a",
    " 2 - b",
    " 2 + B",
    " 3   c",
    " 4 + d",
  ]);
});

test("marks only the words that changed, and single Chinese characters", () => {
  const spans = linesOf(renderDiff(patch("let ttl = 60; // 过期时间\n", "let ttl = 99; // 刷新时间\n"), 60)).flat();
  const marked = (style: string) => spans.filter((part) => part.style?.includes(style)).map(({ text }) => text);
  expect(marked("removedWord")).toEqual(["60", "过期"]);
  expect(marked("addedWord")).toEqual(["99", "刷新"]);
});

test("side by side, a line faces its replacement and the divider stays straight", () => {
  const lines = shown(patch("same\n旧的\n", `same\n${"新的".repeat(12)}\nextra\n`), 71, {
    sideBySide: true,
    bare: true,
  });
  expect(lines[1]).toMatch(/^ 2 - 旧的 +│ 2 \+ 新的/);
  expect(lines.at(-1)).toMatch(/^ +│ 3 \+ extra$/);
  expect(new Set(lines.map((line) => lineWidth([{ text: line.split("│")[0] ?? "" }])))).toEqual(new Set([35]));
});

test("a long line wraps, so that none of a change is hidden", () => {
  const line = "word ".repeat(30).trim();
  const rows = shown(patch("", `${line}\n`), 30, { bare: true });
  expect(rows.map((row) => row.slice(5)).join(" ")).toBe(line);
});

test.each([false, true])("plain rows have the text of the drawn ones, side by side: %s", (sideBySide) => {
  const diff = patch("same\n\told 旧的\n", `same\n\tnew ${"新的 words ".repeat(20)}\nextra\n`);
  const framed = () => withMargin(concatRows([renderDiff(diff, 80, { sideBySide })]), []);
  const rows = framed();
  const plain = Array.from({ length: rows.length }, (_, y) => lineText(rows.at(y, "plain")?.line ?? []).trimEnd());
  expect(plain).toEqual(shown(diff, 80, { sideBySide }));
  expect(linesOf(rows)).toEqual(linesOf(framed()));
});

test("a search finds words that wrapping has parted in a changed line", () => {
  const search = new PageSearch();
  search.field.type("needle thread");
  expect(search.find(renderDiff(patch("", "some needle threads\n"), 20, { bare: true }), 1, 0)).toBe(0);
});

test("content that looks like a header stays content", () => {
  expect(shown(patch("-- a\n", "++ b\n"), 40, { bare: true })).toEqual([" 1 - -- a", " 1 + ++ b"]);
});

test("names new, binary and quoted files", () => {
  const diff = [
    'diff --git "a/\\344\\270\\255.txt" "b/\\344\\270\\255.txt"',
    "new file mode 100644",
    "diff --git a/p.png b/p.png",
    "Binary files a/p.png and b/p.png differ",
  ];
  expect(shown(diff.join("\n"))).toEqual(["中.txt (new)", "", "p.png", "Binary files a/p.png and b/p.png differ"]);
});

test("CRLF gives the same as LF", () => {
  expect(shown(patch("a\r\nb\r\n", "a\r\nc\r\n"))).toEqual(shown(patch("a\nb\n", "a\nc\n")));
});

test("any row of a diff of 200,000 lines can be had", () => {
  const added = Array.from({ length: 200_000 }, (_, n) => `+line ${n + 1}`).join("\n");
  const rows = renderDiff(`--- /dev/null\n+++ b/x\n@@ -0,0 +1,200000 @@\n${added}\n`, 60);
  expect(rows.length).toBe(200_001);
  expect(lineText(rows.at(150_000)?.line ?? []).trimEnd()).toBe("150000 + line 150000");
});
