import { join } from "node:path";
import { expect, it } from "vitest";
import { readMarkdown } from "../../../src/core/config/front-matter.ts";
import { tempFolder } from "../../support/folders.ts";
import { settingsFixture } from "../../support/settings.ts";

const frontMatter = (head: string) => readMarkdown(join(tempFolder({ "a.md": `---\n${head}\n---\n` }), "a.md")).fields;

it("reads thousands of rules, and refuses a file of more values than anyone writes", () => {
  const withRules = (length: number) =>
    settingsFixture({
      "home/settings.json": { permissions: { deny: Array.from({ length }, (_, n) => `Read(${n})`) } },
    });
  expect(withRules(5000).open().current.permissions.deny).toHaveLength(5000);
  expect(() => withRules(30_000).open()).toThrow("more than 20000 values");
});

it("refuses front matter that is nested too deeply, and reads a description full of colons and no-break spaces", () => {
  expect(() => frontMatter(`a:\n  ${"[".repeat(30_000)}`)).toThrow("nested more than 64 deep");
  const description = `${"user: ".repeat(100)}end`;
  expect(frontMatter(`name:\u00a0x\ndescription: ${description}`)).toEqual({ name: "x", description });
});
