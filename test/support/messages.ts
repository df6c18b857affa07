import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ESTree, parseSync, Visitor } from "rolldown/utils";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Calls whose text the user reads. */
const SHOWING_CALLS =
  /^(UserError|UsageError|InvalidArgumentError|print|warn|show|progress|description|option|argument)$/;
/** The same, where the text is followed by the name of a style. */
const STYLED_CALLS = /^(span|notify|flash)$/;
/** Helpers that make a label of their arguments. */
const PAIRING_CALLS = /^(about|action)$/;
const SHOWN_PROPERTIES = /^(title|short|label|detail|empty|hint|placeholder)$/;

export interface Text {
  /** File and line. */
  place: string;
  /** With `{}` for each value that is filled in. */
  text: string;
}

export interface Message {
  place: string;
  /** Undefined if that side is not written out where it is used. */
  en: string | undefined;
  zh: string | undefined;
}

function written(node: ESTree.Node | null | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked).join("{}");
  if (node?.type !== "BinaryExpression" && node?.type !== "ConditionalExpression") return undefined;
  const sides = node.type === "BinaryExpression" ? [node.left, node.right] : [node.consequent, node.alternate];
  return sides.map((side) => written(side) ?? "{}").join("");
}

function nameOf(node: ESTree.Node): string {
  if (node.type === "MemberExpression") return nameOf(node.property);
  return node.type === "Identifier" ? node.name : "";
}

/** Every `t()` and `{ en, zh }` of the product, and the text that is shown to the user without one. */
export function readMessages(): { messages: Message[]; bare: Text[] } {
  const messages: Message[] = [];
  const bare: Text[] = [];
  const files = ["src", "plugins"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  for (const file of files.filter((name) => name.endsWith(".ts"))) {
    const source = readFileSync(join(ROOT, file), "utf8");
    const placeOf = ({ start }: ESTree.Node) => `${file}:${source.slice(0, start).split("\n").length}`;
    const shown = (node: ESTree.Node) => {
      const text = written(node);
      if (text) bare.push({ place: placeOf(node), text });
    };
    const call = (node: ESTree.CallExpression | ESTree.NewExpression) => {
      const [en, zh] = node.arguments;
      if (nameOf(node.callee) === "t") messages.push({ place: placeOf(node), en: written(en), zh: written(zh) });
      else if (PAIRING_CALLS.test(nameOf(node.callee))) {
        const at = nameOf(node.callee) === "action" ? 1 : 0;
        messages.push({ place: placeOf(node), en: written(node.arguments[at]), zh: written(node.arguments[at + 1]) });
      } else if (STYLED_CALLS.test(nameOf(node.callee))) node.arguments.slice(0, 1).forEach(shown);
      else if (SHOWING_CALLS.test(nameOf(node.callee))) node.arguments.forEach(shown);
    };
    const object = (node: ESTree.ObjectExpression) => {
      const values = new Map(
        node.properties.flatMap((one) => (one.type === "Property" ? [[nameOf(one.key), one.value] as const] : [])),
      );
      if (values.has("en") || values.has("zh")) {
        messages.push({ place: placeOf(node), en: written(values.get("en")), zh: written(values.get("zh")) });
      }
      for (const [name, value] of values) {
        if (SHOWN_PROPERTIES.test(name) || (name === "text" && values.has("tone"))) shown(value);
      }
    };
    new Visitor({ CallExpression: call, NewExpression: call, ObjectExpression: object }).visit(
      parseSync(file, source).program,
    );
  }
  return { messages, bare };
}
