import { describe, expect, test, vi } from "vitest";
import { type Line, lineText, lineWidth } from "../../../src/ui/text/line.ts";
import { codeBlocks, MarkdownLayout } from "../../../src/ui/widgets/markdown/markdown.ts";
import { linesOf } from "../../../src/ui/widgets/rows.ts";

const SAMPLE = `# Title

Some **bold** text, and 中文的**“重点”**内容。
Setext
---

1. one
   - nested

2. two

3. three

> quoted
lazily
> - in a list

\`\`\`
code

more code
\`\`\`
| a | b |
|---|--:|
| 中 | 1 |
| x | 22 |

[ref]: https://example.com

    indented

- [x] done
- [ ] open

The end.
`;

const renderMarkdown = (text: string, width: number) => linesOf(new MarkdownLayout().rows(text, width));
const shown = (text: string, width = 40) => renderMarkdown(text, width).map((line) => lineText(line).trimEnd());
const styled = (lines: Line[], style: string) =>
  lines.flatMap((line) => line.filter((part) => part.style?.includes(style)).map((part) => part.text));

describe("layout", () => {
  test("emphasis works next to Chinese punctuation", () => {
    expect(styled(renderMarkdown("**注意：**这里，这是**“重点”**内容", 40), "bold")).toEqual(["注意：", "“重点”"]);
  });

  test("Chinese wraps without punctuation at the start of a row", () => {
    expect(shown("一二三四五，六七八九。", 10)).toEqual(["一二三四", "五，六七八", "九。"]);
  });

  test("lists hang their text and keep their numbers", () => {
    expect(shown("9. alpha beta gamma\n10. b\n    - c", 15)).toEqual([
      " 9. alpha beta",
      "    gamma",
      "10. b",
      "    - c",
    ]);
    expect(shown("- [x] done\n- [ ] open")).toEqual(["[✓] done", "[ ] open"]);
    expect(shown("- [x] done\n\n- [ ] open")).toEqual(["[✓] done", "", "[ ] open"]);
  });

  test("a table is aligned by cells, wraps when it must, and becomes records when it cannot", () => {
    const table = "| name | 说明 |\n|---|--:|\n| 中文 😀 | some longer words here |";
    for (const width of [60, 26]) expect(new Set(renderMarkdown(table, width).map(lineWidth)).size).toBe(1);
    expect(Math.max(...renderMarkdown(table, 26).map(lineWidth))).toBeLessThanOrEqual(26);
    expect(shown(table, 16)).toEqual(["name: 中文 😀", "说明: some", "longer words", "here"]);
  });

  test("a link shows where it leads", () => {
    expect(shown("[docs](https://a.example) https://b.example", 60)).toEqual([
      "docs (https://a.example) https://b.example",
    ]);
  });

  test("tags, generics and ranges stay as they were written", () => {
    const text = "{bold}a{/} List<T> <b>x</b> 3~5 or 7~9";
    expect(shown(text)).toEqual([text]);
  });

  test("CRLF gives the same as LF", () => {
    expect(shown(SAMPLE.replaceAll("\n", "\r\n"))).toEqual(shown(SAMPLE));
  });

  test("code is coloured once its grammar has loaded", async () => {
    const layout = new MarkdownLayout();
    const keywords = () => styled(linesOf(layout.rows("```py\ndef f(): return 'x'\n```", 40)), "keyword");
    await vi.waitFor(() => expect(keywords()).toEqual(["def", "return"]), 20_000);
  });

  test.each([
    ["a line of 1 MB", "*a ".repeat(333_000)],
    ["quotes 5,000 deep", `${">".repeat(5000)} a`],
    ["a list 500 deep", Array.from({ length: 500 }, (_, depth) => `${"  ".repeat(depth)}- a`).join("\n")],
  ])("%s is still shown", (_, text) => {
    expect(shown(text, 80).at(-1)).toContain("a");
  });
});

describe("streaming", () => {
  test("every prefix looks as it would if it had come at once", () => {
    const layout = new MarkdownLayout();
    for (let end = 1; end <= SAMPLE.length; end++) {
      const prefix = SAMPLE.slice(0, end);
      expect(linesOf(layout.rows(prefix, 40)), prefix).toEqual(renderMarkdown(prefix, 40));
    }
  });

  test("finished blocks are not laid out again", () => {
    const layout = new MarkdownLayout();
    const before = layout.rows(SAMPLE, 40).at(0);
    expect(layout.rows(`${SAMPLE}\nMore.`, 40).at(0)).toBe(before);
  });
});

test("code blocks are copied without the indent of their list", () => {
  expect(codeBlocks("1. run\n   ```sh\n   a\n   \tb\n   ```")).toMatchObject([{ language: "sh", code: "a\n\tb" }]);
});

test("a reference-style link shows its address once its definition has arrived, and an index stays as written", () => {
  const layout = new MarkdownLayout();
  const text = "See [the guide][g] for a[i][j].\n\nMore.\n\nAnd more.\n\n";
  const first = (source: string) => linesOf(layout.rows(source, 80)).map(lineText)[0];
  expect(first(text)).toBe("See [the guide][g] for a[i][j].");
  expect(first(`${text}[g]: https://example.com/g`)).toBe("See the guide (https://example.com/g) for a[i][j].");
});

test.each([1, 7, 40])(
  "the last %i rows alone, as they stream, are those of the whole, which can still be had",
  (count) => {
    const text = SAMPLE.repeat(4);
    const texts = (rows: ReturnType<MarkdownLayout["rows"]>) => linesOf(rows).map(lineText);
    const layout = new MarkdownLayout();
    for (let end = 1; end < text.length; end += 23) {
      const whole = texts(new MarkdownLayout().rows(text.slice(0, end), 30));
      expect(texts(layout.rows(text.slice(0, end), 30, count)).slice(-count)).toEqual(whole.slice(-count));
      if (end % 10 === 0) expect(texts(layout.rows(text.slice(0, end), 30))).toEqual(whole);
    }
    const whole = texts(new MarkdownLayout().rows(text, 30));
    expect(new MarkdownLayout().rows(text, 30, count).length).toBeLessThan(whole.length);
    expect(texts(layout.rows(text, 30))).toEqual(whole);
  },
);
