import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import { expect, it } from "vitest";
import defaults from "../../../config/defaults.json" with { type: "json" };
import { Settings } from "../../../src/core/config/schema.ts";
import { isTree, valueAt } from "../../../src/core/config/tree.ts";
import { packageRoot } from "../../../src/core/install.ts";

// These files are made from the source. After changing it, run `npm run generate`.

const read = (file: string) => readFileSync(join(packageRoot, file), "utf8");

/** The page with the lines after `header`, up to the end of its table, replaced. */
function withRows(page: string, header: string, rows: string[]) {
  const start = page.indexOf("\n", page.indexOf(header) + header.length + 1) + 1;
  return page.slice(0, start) + page.slice(start).replace(/^(\|.*\n)*/, () => `${rows.join("\n")}\n`);
}

/** A file may leave out whatever has a default. */
function withDefaults(schema: JsonSchema, value: unknown): JsonSchema {
  if (value === undefined) return schema;
  if (!schema.properties || !isTree(value)) return Object.assign({}, schema, { default: value });
  const properties = Object.entries(schema.properties).map(([key, inner]) => [
    key,
    typeof inner === "object" ? withDefaults(inner, valueAt(value, [key])) : inner,
  ]);
  return { ...schema, required: undefined, properties: Object.fromEntries(properties) };
}

const converted = toJsonSchema(Settings, { typeMode: "input", ignoreActions: ["check", "metadata"] });
const schema = withDefaults(converted, defaults);

function keyRows({ properties = {} }: JsonSchema, prefix = ""): string[] {
  return Object.entries(properties).flatMap(([key, inner]) => {
    if (typeof inner !== "object") return [];
    if (!inner.description) return keyRows(inner, `${key}.`);
    const choices = inner.enum ? ` One of ${inner.enum.map((choice) => `\`${choice}\``).join(", ")}.` : "";
    const value = inner.default === undefined ? "" : `\`${JSON.stringify(inner.default)}\``;
    return [`| \`${prefix}${key}\` | ${value} | ${inner.description}${choices} |`];
  });
}

it("ships the JSON Schema of the settings, which takes a partial file and refuses a typo", async () => {
  const text = `${JSON.stringify({ title: "Timeloom settings", allowTrailingCommas: true, allowComments: true, ...schema }, null, 2)}\n`;
  await expect(text).toMatchFileSnapshot(join(packageRoot, "config/settings.schema.json"));
  const validator = new Validator(JSON.parse(text));
  expect(validator.validate({ ui: { mouse: false } }).valid).toBe(true);
  expect(validator.validate({ ui: { mous: false } }).valid).toBe(false);
});

it("documents every setting", async () => {
  const page = withRows(read("docs/settings.md"), "| Key | Default | Meaning |", keyRows(schema));
  await expect(page).toMatchFileSnapshot(join(packageRoot, "docs/settings.md"));
});

it("documents every hook as the catalogue declares it", async () => {
  const catalogue = read("src/core/hooks/catalogue.ts");
  const declared = [...catalogue.matchAll(/\/\*\*((?:(?!\*\/).)*)\*\/\s+(\w+): (\w+)Hook<(.*?)>;/gs)];
  expect(declared).toHaveLength(catalogue.split(/: new \w+Hook/).length - 1);
  const rows = declared.map(([, about = "", name, kind, types = ""]) => {
    const written = types.replace(/\s+/g, " ").replaceAll("|", "\\|");
    const [, value = written, where = "Scope", answer] = /^(.*), (Scope|\{[^}]*\})(?:, (\w+))?$/.exec(written) ?? [];
    const second = where === "Scope" ? "" : `, with \`${where}\` in place of \`scope\``;
    const text = about.replace(/\s*\n\s*\*?/g, "").trim();
    return `| \`${name}\` | ${kind} | \`${value}\`${second}${answer ? ` → \`${answer}\`` : ""} | ${text} |`;
  });
  const page = withRows(read("docs/hooks.md"), "| Hook | Kind | Value | Meaning |", rows);
  await expect(page).toMatchFileSnapshot(join(packageRoot, "docs/hooks.md"));
});
