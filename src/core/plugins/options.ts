import { didYouMean } from "../config/near-miss.ts";
import { isTree, type Tree, valueAt } from "../config/tree.ts";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";

function optionNames(schema: Tree): string[] {
  return isTree(schema.properties) ? Object.keys(schema.properties) : [];
}

export function defaultOptions(schema: Tree): Tree {
  const defaults = optionNames(schema).map((name) => [name, valueAt(schema, ["properties", name, "default"])]);
  return Object.fromEntries(defaults.filter(([, value]) => value !== undefined));
}

/** `given` with the schema's defaults filled in. Rejects, naming `where` they were set, if they do not fit. */
export async function checkedOptions(schema: Tree, given: Tree, where: string): Promise<Tree> {
  const options: Tree = { ...defaultOptions(schema), ...given };
  const names = optionNames(schema);
  const closed = names.length > 0 && !schema.additionalProperties && !schema.patternProperties;
  const unknown = closed ? Object.keys(given).find((name) => !names.includes(name)) : undefined;
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, names);
    throw new UserError(t(`${where}: unknown option "${unknown}".${hint}`, `${where}：未知选项“${unknown}”。${hint}`));
  }
  const { schemaFaults } = await import("./schema-check.ts");
  const fault = schemaFaults(schema, options).at(-1);
  if (!fault) return options;
  throw new UserError(`${where}${fault.location.slice(1).replaceAll("/", ".")}: ${fault.message}`);
}
