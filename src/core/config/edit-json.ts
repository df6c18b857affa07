import { applyEdits, createScanner, type Edit, findNodeAtLocation, modify, type Node, parseTree } from "jsonc-parser";
import { type KeyPath, treeAt } from "./tree.ts";

// jsonc-parser's `modify` moves or drops the comments next to an entry that it adds or removes, so those two edits
// are made here.

const BOM = "\uFEFF";

interface Style {
  indent: string;
  eol: string;
}

function end(node: Node): number {
  return node.offset + node.length;
}

function insertion(offset: number, content: string): Edit {
  return { offset, length: 0, content };
}

/** The removal of the comma that follows `node`, if one does. */
function commaAfter(text: string, node: Node): Edit | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(end(node));
  scanner.scan();
  const offset = scanner.getTokenOffset();
  return text[offset] === "," ? { offset, length: 1, content: "" } : undefined;
}

function lineStart(text: string, offset: number): number {
  return text.lastIndexOf("\n", offset) + 1;
}

function removal(text: string, node: Node): string {
  const entry = node.parent?.type === "property" ? node.parent : node;
  const siblings = entry.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(entry) - 1];
  const comma = commaAfter(text, entry) ?? (previous && commaAfter(text, previous));
  const offset = entry.offset - (comma && comma.offset < entry.offset ? 1 : 0);
  const rest = applyEdits(text, [
    { offset: entry.offset, length: entry.length, content: "" },
    ...(comma ? [comma] : []),
  ]);
  const start = lineStart(rest, offset - 1);
  return rest.slice(0, start) + rest.slice(start).replace(/^[ \t]*\r?\n/, "");
}

/** Adds an entry after `last`, and after any comment that belongs to it. */
function addition(text: string, container: Node, last: Node, key: string, value: unknown, style: Style): string {
  const label = container.type === "object" ? `${JSON.stringify(key)}: ` : "";
  const start = lineStart(text, last.offset);
  if (start <= container.offset) return applyEdits(text, [insertion(end(last), `, ${label}${JSON.stringify(value)}`)]);
  const newLine = style.eol + (/^[ \t]*/.exec(text.slice(start, last.offset))?.[0] ?? "");
  const entry = newLine + label + JSON.stringify(value, null, style.indent).replaceAll("\n", newLine);
  const closing = text.slice(0, end(container) - 1).trimEnd().length;
  const edits = commaAfter(text, last)
    ? [insertion(closing, `${entry},`)]
    : [insertion(end(last), ","), insertion(closing, entry)];
  return applyEdits(text, edits);
}

/**
 * `text` with one value set, or with `undefined` removed. A last key of -1 appends to a list.
 * Comments, BOM, indentation and line ends stay.
 */
export function withValue(text: string, path: KeyPath, value: unknown): string {
  if (text.startsWith(BOM)) return BOM + withValue(text.slice(BOM.length), path, value);
  const style = { indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ", eol: text.includes("\r\n") ? "\r\n" : "\n" };
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) return withValue(`${text.trim() && text.trimEnd() + style.eol}{}${style.eol}`, path, value);

  const nodes = [root, ...path.map((_, index) => findNodeAtLocation(root, path.slice(0, index + 1)))];
  const target = nodes.at(-1);
  if (value === undefined) return target ? removal(text, target) : text;
  const depth = nodes.findLastIndex((node) => node !== undefined);
  const nearest = nodes[depth];
  const last = nearest?.children?.at(-1);
  if (!target && nearest && last) {
    return addition(text, nearest, last, String(path[depth]), treeAt(path.slice(depth + 1), value), style);
  }
  const formattingOptions = {
    insertSpaces: !style.indent.startsWith("\t"),
    tabSize: style.indent.length,
    eol: style.eol,
  };
  // Below a value that holds no keys, that value is replaced, and validation then names the mistake.
  const reach = nearest?.children ? path.length : depth;
  return applyEdits(text, modify(text, path.slice(0, reach), treeAt(path.slice(reach), value), { formattingOptions }));
}
