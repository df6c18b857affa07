import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DraftFile } from "../../../src/ui/views/chat/input/draft-file.ts";
import { FileIndex } from "../../../src/ui/views/chat/input/file-index.ts";
import { History } from "../../../src/ui/views/chat/input/history.ts";
import { triggerAt } from "../../../src/ui/views/chat/input/suggestions.ts";
import { plainDraft } from "../../../src/ui/widgets/editor/draft.ts";
import { tempFolder } from "../../support/folders.ts";

describe("history", () => {
  const texts = (folder: string) => new History(folder).read().map(({ text }) => text);

  test("is newest first, has each text once, and is for its owner only", () => {
    const folder = tempFolder();
    for (const text of ["a", "多\n行", "a"]) new History(folder).add(plainDraft(text));
    expect(texts(folder)).toEqual(["a", "多\n行"]);
    expect(statSync(join(folder, "history.jsonl")).mode & 0o777).toBe(0o600);
  });

  test("a torn line costs no other entry", () => {
    const folder = tempFolder();
    new History(folder).add(plainDraft("before"));
    appendFileSync(join(folder, "history.jsonl"), '\n{"text":"to');
    new History(folder).add(plainDraft("after"));
    expect(texts(folder)).toEqual(["after", "before"]);
  });

  test("is cut back to its newest entries", () => {
    const lines = Array.from({ length: 2500 }, (_, n) => JSON.stringify(plainDraft(`p${n}`)));
    const folder = tempFolder({ "history.jsonl": lines.join("\n") });
    texts(folder);
    expect(texts(folder)).toHaveLength(1000);
    expect(texts(folder)[0]).toBe("p2499");
  });

  test("does not pile up large pastes while nobody reads it", () => {
    const folder = tempFolder();
    for (const letter of "abcde") new History(folder).add(plainDraft(letter.repeat(6e6)));
    expect(statSync(join(folder, "history.jsonl")).size).toBeLessThan(16e6);
    expect(texts(folder)[0]?.[0]).toBe("e");
  });
});

test("the draft of a living process, or one that waits for its session, is not taken over", () => {
  const folder = tempFolder();
  new DraftFile(folder, "open").write(plainDraft("being typed"));
  new DraftFile(folder, "closed").write(plainDraft("for later"), "session");
  expect(new DraftFile(folder, "new").clearOrphans(() => undefined)).toBe(false);
  expect(new DraftFile(folder, "closed").read()?.text).toBe("for later");
});

test.each([
  ["/comp", "comp"],
  ["see @src/a", "src/a"],
  ["请看@说明", "说明"],
  ['@"my fi', "my fi"],
  ["me@example.com", undefined],
  ["/etc/hosts", undefined],
  ["a /b", undefined],
  ["@a.ts，然后", undefined],
])("at the end of %s, completion looks for %s", (text, query) => {
  expect(triggerAt(plainDraft(text), text.length)?.query).toBe(query);
});

test("files are found by scattered letters, names before folders, and never ignored ones", async () => {
  const names = ["src/auth/token.ts", "src/auth.ts", "build/auth.js", ".git/auth", "文档/说明.md"];
  const index = FileIndex.of(
    tempFolder({ ".gitignore": "build/", ...Object.fromEntries(names.map((it) => [it, ""])) }),
  );
  await index.refresh({});
  const found = (query: string) => index.search(query).map(({ path }) => path);
  expect(found("auth").slice(0, 2).sort()).toEqual(["src/auth.ts", "src/auth/"]);
  expect(found("auth").slice(2)).toEqual(["src/auth/token.ts"]);
  expect(found("satok")).toEqual(["src/auth/token.ts"]);
  expect(found("说明")).toEqual(["文档/说明.md"]);
});
