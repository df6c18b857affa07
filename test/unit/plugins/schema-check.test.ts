import { expect, test } from "vitest";
import { bundled } from "../../../plugins/index.ts";
import { defaultOptions } from "../../../src/core/plugins/options.ts";
import { schemaFaults } from "../../../src/core/plugins/schema-check.ts";

const draft = (name: string) => `http://json-schema.org/${name}schema#`;
const holding = (a: object, rest = {}) => ({ type: "object", properties: { a }, ...rest });

test.each([
  ["draft 4", holding({ minimum: 0, exclusiveMinimum: true }, { $schema: draft("draft-04/") }), 1, 0],
  ["draft 6", holding({ type: "string" }, { $schema: draft("draft-06/") }), "x", 1],
  ["no draft in particular", holding({ type: "string" }, { $schema: draft("") }), "x", 1],
  ["a part in another draft", holding({ $schema: draft("draft-07/"), type: "string" }), "x", 1],
  ["a pattern with a needless escape", holding({ pattern: "^[a-z\\_]+$" }), "a_b", "A"],
  ["a Unicode pattern", holding({ pattern: "^\\p{Script=Han}+$" }), "汉字", "p"],
])("a schema with %s takes what fits and refuses the rest", (_, schema, good, bad) => {
  expect(schemaFaults(schema, { a: good })).toEqual([]);
  expect(schemaFaults(schema, { a: bad }).at(-1)?.location).toBe("#/a");
});

test("a property may itself be called $schema", () => {
  expect(schemaFaults({ properties: { $schema: { type: "string" } } }, { $schema: 1 })).not.toEqual([]);
});

test.each([
  [holding({ enum: ["茶", "tea"] }), 'any of ["茶","tea"]'],
  [holding({ const: "tea" }), 'match "tea"'],
  [holding({ $ref: "#/$defs/a~1饮品" }, { $defs: { "a/饮品": { enum: [1, 2] } } }), "any of [1,2]"],
  [holding({ enum: [1, 2] }, { $id: "https://example.com/tool" }), "any of [1,2]"],
])("a wrong choice is told the right ones (%#)", (schema, told) => {
  expect(schemaFaults(schema, { a: "coffee" }).at(-1)?.message).toContain(told);
});

test("the bundled plugins' default options fit their schemas, as a launch takes for granted", () => {
  const schemas = bundled.flatMap(({ options }) => (options ? [options] : []));
  expect(schemas.length).toBeGreaterThan(0);
  expect(schemas.flatMap((schema) => schemaFaults(schema, defaultOptions(schema)))).toEqual([]);
});
