import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { keyConflicts } from "../../../src/ui/input/conflicts.ts";
import type { CommandTable } from "../../../src/ui/input/table.ts";
import { loadTheme } from "../../../src/ui/theme/theme.ts";
import { commandTable } from "../../support/command-table.ts";
import { tempFolder } from "../../support/folders.ts";

const FILE = fileURLToPath(new URL("../../../docs/keys.md", import.meta.url));
const page = readFileSync(FILE, "utf8");

function keyTables(table: CommandTable): string {
  const rows = table.rows();
  const used = table.keymap.all().map(({ context }) => context);
  const sections = [...new Set(["global", "chat", "editor", ...used.sort()])].map((context) => {
    const lines = rows.flatMap(({ id, title, bindings }) => {
      const keys = bindings.filter((binding) => binding.context === context).map((binding) => `\`${binding.keys}\``);
      return keys.length > 0 ? `| ${keys.join(", ").replaceAll("|", "\\|")} | ${title} | \`${id}\` |\n` : [];
    });
    return `\n### \`${context}\`\n\n| Keys | Does | Command |\n| --- | --- | --- |\n${lines.join("")}`;
  });
  return sections.join("");
}

it("lists exactly the default keys in the manual", async () => {
  const { table } = await commandTable();
  const [prose] = page.split("\n### `global`");
  await expect(prose + keyTables(table)).toMatchFileSnapshot(FILE);
});

it("has examples that work", async () => {
  const [keys = "", theme = ""] = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, json]) => json);
  const { table, current } = await commandTable(JSON.parse(keys));
  expect(keyConflicts(table, current)).toEqual([]);
  expect(table.keysFor("pane.splitRight")).toBe("Ctrl+Q v");
  expect(loadTheme("mine", tempFolder({ "themes/mine.json": theme })).accent).toEqual({ fg: "#ff8700" });
});
