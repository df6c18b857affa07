import { expect, test } from "vitest";
import { replaceText } from "../../../plugins/files/replace.ts";

test.each([
  ["keeps CRLF", "a\r\nb\r\nc", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\nc"],
  ["keeps mixed line ends", "a\r\nb\nc\r\n", "a\nb\nc", "a\nB\nc", "a\r\nB\nc\r\n"],
  ["keeps lone CRs", "a\rb\r", "b\n", "b\nc\n", "a\rb\rc\r"],
  ["takes dollar signs as they are", "a", "a", "$& $' $1", "$& $' $1"],
  [
    "keeps tabs",
    "f {\n\tif x {\n\t\ty()\n\t}\n}\n",
    "    if x {\n        y()\n",
    "    if x {\n        for {\n            y()\n        }\n",
    "f {\n\tif x {\n\t\tfor {\n\t\t\ty()\n\t\t}\n\t}\n}\n",
  ],
  ["shifts a block to the file's depth", "    a\n    b\n", "a\nb", "a\n  c\nb", "    a\n      c\n    b\n"],
])("an edit %s", (_, text, old, replacement, expected) => {
  expect(replaceText(text, old, replacement, false).text).toBe(expected);
});

test("an unclear edit is refused, and a missed one shows the closest text", () => {
  expect(() => replaceText("aaa", "aa", "b", false)).toThrow("2 places");
  expect(() => replaceText("\ta\n\ta\n", "  a", "b", false)).toThrow("several places");
  expect(() => replaceText("if a:\n  b\nc\n", "  b\n  c", "  x\n  y", false)).toThrow("not found");
  expect(() => replaceText("x\ny\nconst total = 1;\n", "const totl = 1;", "", false)).toThrow("3\tconst total = 1;");
});
