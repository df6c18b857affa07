import { didYouMean } from "../config/near-miss.ts";
import { isTree, type Tree, valueAt } from "../config/tree.ts";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { schemaFaults } from "./schema-check.ts";

/** `given` with the schema's defaults filled in. Throws, naming `where` they were set, if they do not fit. */
export function checkedOptions(schema: Tree, given: Tree, where: string): Tree {
  const properties = isTree(schema.properties) ? schema.properties : {};
  const names = Object.keys(properties);
  const defaults = names.map((name) => [name, valueAt(properties, [name, "default"])]);
  const options: Tree = { ...Object.fromEntries(defaults.filter(([, value]) => value !== undefined)), ...given };

  const closed = names.length > 0 && !schema.additionalProperties && !schema.patternProperties;
  const unknown = closed ? Object.keys(given).find((name) => !names.includes(name)) : undefined;
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, names);
    throw new UserError(t(`${where}: unknown option "${unknown}".${hint}`, `${where}：未知选项“${unknown}”。${hint}`));
  }
  const fault = schemaFaults(schema, options).at(-1);
  if (!fault) return options;
  throw new UserError(`${where}${fault.location.slice(1).replaceAll("/", ".")}: ${fault.message}`);
}
