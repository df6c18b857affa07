import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { lineText, lineWidth } from "../../../src/ui/text/line.ts";
import { setAmbiguousWidth } from "../../../src/ui/text/width.ts";
import { TextBuffer } from "../../../src/ui/widgets/editor/buffer.ts";
import { plainDraft } from "../../../src/ui/widgets/editor/draft.ts";
import { Editor } from "../../../src/ui/widgets/editor/editor.ts";
import { DraftLayout } from "../../../src/ui/widgets/editor/layout.ts";

const LONG_PASTE = Array.from({ length: 120 }, (_, n) => `echo $'line ${n}' $& $1\t中文`).join("\n");

function editing(initial = "") {
  const editor = new Editor({ multiline: true, initial });
  const action = (name: string) => editor.layers()[0]?.actions?.[`editor.${name}`];
  const press = (...names: string[]) => {
    for (const name of names) (action(name) || (() => undefined))();
    return `${editor.text.slice(0, editor.cursor)}|${editor.text.slice(editor.cursor)}`;
  };
  const screen = (width = 40, height = 10) => editor.render(width, height).lines.map(lineText);
  return { editor, action, press, screen };
}

describe("moving and deleting", () => {
  test.each(["👨‍👩‍👧", "🇨🇳", "e\u0301", "𠮷", "👍🏽"])("takes %s as one character", (character) => {
    expect(editing(`a${character}`).press("left")).toBe(`a|${character}`);
    expect(editing(`a${character}`).press("backspace")).toBe("a|");
    expect(editing(`${character}b`).press("start", "delete")).toBe("|b");
  });

  test("moves by the word, in Chinese too", () => {
    expect(editing("fix src/auth.ts now").press("wordLeft", "wordLeft")).toBe("fix src/auth.|ts now");
    expect(editing("我们修改文件").press("wordLeft")).toBe("我们修改|文件");
    expect(editing("我们修改文件").press("start", "wordRight")).toBe("我们|修改文件");
  });

  test("Ctrl+W takes a whole path, but only one Chinese word", () => {
    expect(editing("fix src/auth.ts ").press("killToSpace")).toBe("fix |");
    expect(editing("a && ").press("killToSpace")).toBe("a |");
    expect(editing("我们修改文件").press("killToSpace")).toBe("我们修改|");
  });

  test("keeps its column through a shorter row, counting cells", () => {
    expect(editing("中文中文\na\nabcd").press("up", "up")).toBe("中文|中文\na\nabcd");
  });

  test("leaves Up on the first row and Down on the last to the history", () => {
    const { action, press } = editing("a\nb");
    expect(action("down")).toBeFalsy();
    press("up");
    expect(action("up")).toBeFalsy();
  });

  test("swaps the last two characters at the end of a line", () => {
    expect(editing("teh").press("transpose")).toBe("the|");
  });
});

describe("the kill ring and undo", () => {
  test("kills in a row come back as one", () => {
    expect(editing("one two three").press("killWordLeft", "killWordLeft", "start", "yank")).toBe("two three|one ");
  });

  test("an earlier kill can take the place of a yank", () => {
    const { press } = editing("one two");
    expect(press("killWordLeft", "left", "killWordLeft", "yank")).toBe("one| ");
    expect(press("yankOlder")).toBe("two| ");
  });

  test("typing is undone a word at a time, and can be redone", () => {
    const { editor, press } = editing();
    for (const character of "hello world") editor.type(character);
    expect(press("undo")).toBe("hello |");
    expect(press("undo", "redo", "redo")).toBe("hello world|");
  });
});

describe("pasting", () => {
  test("a long paste is one label on screen and exact in the text", () => {
    const { editor, screen, press } = editing("see ");
    editor.paste(LONG_PASTE.replaceAll("\n", "\r"));
    expect(screen()).toEqual(["see [Pasted 120 lines]"]);
    expect(editor.text).toBe(`see ${LONG_PASTE}`);
    expect(press("backspace")).toBe("see |");
    press("undo", "killLineStart", "yank");
    expect(screen()).toEqual(["see [Pasted 120 lines]"]);
  });

  test("a fold can be opened for editing", () => {
    const { editor, screen, press } = editing();
    editor.paste(LONG_PASTE);
    press("unfold");
    expect(screen().at(-1)).toContain("line 119");
  });

  test("a secret is never drawn", () => {
    const editor = new Editor({ secret: true });
    editor.paste("sk-ant-123\n");
    expect(editor.text).toBe("sk-ant-123");
    expect(editor.render(40, 1).lines.map(lineText)).toEqual(["**********"]);
  });
});

test("the caret follows wide characters onto the next row", () => {
  const { editor, screen } = editing("一二三四五六");
  expect(screen(10)).toEqual(["一二三四", "五六"]);
  expect(editor.render(10, 5).caret).toEqual({ x: 4, y: 1 });
});

test("any keys leave whole characters, a caret on screen, and a way back to the start", async () => {
  const names = Object.keys(editing("a").editor.layers()[0]?.actions ?? {}).map((id) => id.slice("editor.".length));
  const step = fc.oneof(
    fc.record({ press: fc.constantFrom(...names) }),
    fc.record({ type: fc.constantFrom("a", " ", "中文", "，", "😀", "\t", "long-word-here") }),
    fc.record({ paste: fc.constantFrom(LONG_PASTE, "x\ny") }),
  );
  const property = fc.property(fc.array(step, { maxLength: 30, size: "max" }), (steps) => {
    const { editor, press } = editing();
    for (const next of steps) {
      if ("press" in next) press(next.press);
      else if ("type" in next) editor.type(next.type);
      else editor.paste(next.paste);
      const { lines, caret } = editor.render(12, 3);
      const { text, folds } = editor.draft;
      expect(text.slice(0, editor.cursor).isWellFormed()).toBe(true);
      expect(folds.every(({ start, end }) => text.slice(start, end) === LONG_PASTE)).toBe(true);
      expect(folds.some(({ start, end }) => start < editor.cursor && editor.cursor < end)).toBe(false);
      expect(lines.every((line) => lineWidth(line) <= 12)).toBe(true);
      expect(caret && caret.x < 12 && lines[caret.y]).toBeTruthy();
    }
    expect(press(...steps.map(() => "undo"))).toBe("|");
  });
  await fc.assert(property, { seed: 7, numRuns: 80 });
});

test("a layout that builds on the one before is the same as a fresh one", async () => {
  const text = fc
    .array(fc.constantFrom("a", " ", "\n", "中文", "，", "😀", "\t", "long-word-here"))
    .map((parts) => parts.join(""));
  const rows = (layout: DraftLayout) =>
    Array.from({ length: layout.height }, (_, y) => [layout.offsetAt({ x: 0, y }), lineText(layout.line(y))]);
  const property = fc.property(text, text, fc.array(text, { minLength: 2 }), (start, end, middles) => {
    let layout: DraftLayout | undefined;
    for (const middle of middles) {
      const draft = plainDraft(start + middle + end);
      layout = new DraftLayout(draft, 9, false, layout);
      expect(rows(layout)).toEqual(rows(new DraftLayout(draft, 9, false)));
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 200 });
});

test("after the width of ambiguous characters changes, an edit wraps the other lines again too", () => {
  const { editor, screen } = editing("●●●●●●\n");
  expect(screen(9)).toEqual(["●●●●●●", ""]);
  setAmbiguousWidth(2);
  onTestFinished(() => setAmbiguousWidth(1));
  editor.type("a");
  expect(screen(9)).toEqual(["●●●●", "●●", "a"]);
});

test("a yank past the limit changes nothing, and undo gives the room back", () => {
  const buffer = new TextBuffer();
  const text = "长".repeat(2 ** 21);
  buffer.type(text);
  buffer.killTo(0);
  buffer.yank();
  expect(() => buffer.yank()).toThrow("at most 10 MB");
  expect(buffer.draft.text.length).toBe(text.length);
  buffer.undo();
  buffer.yank();
  buffer.undo();
  buffer.redo();
  expect(() => buffer.yank()).toThrow("at most 10 MB");
});
