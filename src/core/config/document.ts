import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { ExplorerSync } from "cosmiconfig/dist/ExplorerSync.js";
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { isTree, type KeyPath, type Tree } from "./tree.ts";

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_DEPTH = 64;
const MAX_VALUES = 20_000;

/** JSON with comments, which remembers where each key stands. */
export class JsonDocument {
  /** A file's path, or the flag that gave the text. */
  readonly source: string;
  readonly text: string;
  readonly data: Tree;
  readonly #root: Node | undefined;

  constructor(source: string, text: string) {
    this.source = source;
    this.text = text;
    this.#root = this.#parse();
    const data = this.#root ? this.#valueOf(this.#root, 0) : {};
    if (!isTree(data))
      throw this.#errorAt(0, t("the file must hold one { … } object", "文件内容必须是一个 { … } 对象"));
    this.data = data;
  }

  /** "file:line" of the key, or of the nearest key above it that the file has. */
  locate(path: KeyPath): string {
    const node = this.#root && findNodeAtLocation(this.#root, [...path]);
    if (!node) return path.length > 0 ? this.locate(path.slice(0, -1)) : this.source;
    return this.#place((node.parent?.type === "property" ? node.parent : node).offset);
  }

  #parse(): Node | undefined {
    const errors: ParseError[] = [];
    let root: Node | undefined;
    try {
      if (this.text.length > MAX_VALUES) this.#count();
      // A space in place of the BOM keeps every offset right.
      root = parseTree(this.text.replace(/^\uFEFF/, " "), errors, {
        allowTrailingComma: true,
        allowEmptyContent: true,
      });
    } catch (error) {
      throw error instanceof RangeError ? this.#tooDeep(0) : error;
    }
    const [first] = errors;
    if (!first) return root;
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    const near = JSON.stringify(this.text.slice(first.offset, first.offset + Math.min(first.length, 24)));
    throw this.#errorAt(
      first.offset,
      t(`not valid JSON (${cause}) at ${near}`, `${near} 处不是有效的 JSON（${cause}）`),
    );
  }

  /** A tree takes a hundred times the memory of its text, so its size is checked before it is built. */
  #count(): void {
    let values = 0;
    const count = (offset: number): void => {
      if (++values <= MAX_VALUES) return;
      throw this.#errorAt(offset, t(`more than ${MAX_VALUES} values`, `值的数量超过 ${MAX_VALUES} 个`));
    };
    visit(
      this.text,
      {
        onObjectBegin: count,
        onArrayBegin: count,
        onLiteralValue: (_, offset) => count(offset),
        onError: (_, offset) => count(offset),
      },
      { allowTrailingComma: true },
    );
  }

  #valueOf(node: Node, depth: number): unknown {
    if (depth > MAX_DEPTH) throw this.#tooDeep(node.offset);
    if (node.type === "array") return (node.children ?? []).map((item) => this.#valueOf(item, depth + 1));
    if (node.type !== "object") return node.value;
    const entries = new Map<string, unknown>();
    for (const [key, value] of (node.children ?? []).map((property) => property.children ?? [])) {
      if (!key || !value) continue;
      // JSON lets the last one win, which would drop the rules in the first without a word.
      if (entries.has(key.value)) {
        throw this.#errorAt(key.offset, t(`"${key.value}" is given twice`, `“${key.value}”出现了两次`));
      }
      entries.set(key.value, this.#valueOf(value, depth + 1));
    }
    return Object.fromEntries(entries);
  }

  #place(offset: number): string {
    return `${this.source}:${this.text.slice(0, offset).split(/\r\n?|\n/).length}`;
  }

  #tooDeep(offset: number): UserError {
    return this.#errorAt(offset, t(`nested more than ${MAX_DEPTH} deep`, `嵌套超过 ${MAX_DEPTH} 层`));
  }

  #errorAt(offset: number, message: string): UserError {
    return brokenSettings(`${this.#place(offset)}: ${message}`);
  }
}

export function brokenSettings(message: string): UserError {
  return new UserError(message, t("Correct it and try again. Nothing was changed.", "请修正后重试。未做任何更改。"));
}

function loadDocument(file: string, text: string): JsonDocument {
  if (text.includes("\0") || (text.includes("\uFFFD") && !isUtf8(readFileSync(file)))) {
    throw new UserError(
      t(`${file} is not UTF-8 text; it may be UTF-16 or GBK.`, `${file} 不是 UTF-8 文本，可能是 UTF-16 或 GBK 编码。`),
      t("Save it as UTF-8.", "请以 UTF-8 编码重新保存。"),
    );
  }
  return new JsonDocument(file, text);
}

// cosmiconfig() itself runs JavaScript that it finds in the working folder. Its explorer, with one loader, runs none;
// and as that loader gives a document instead of the data, a file's `$import` is never followed.
const explorer = new ExplorerSync({
  moduleName: "timeloom",
  // Of a package.json, it would otherwise give one property only.
  packageProp: [],
  searchPlaces: [],
  searchStrategy: "none",
  loaders: { default: loadDocument },
  transform: (result) => result,
  cache: false,
  ignoreEmptySearchPlaces: false,
  mergeImportArrays: false,
  metaConfigFilePath: null,
});

/** Undefined if there is no such file. */
export function readDocument(file: string): JsonDocument | undefined {
  const stats = unlessMissing(() => statSync(file, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) {
    const megabytes = MAX_FILE_BYTES / 1024 / 1024;
    throw brokenSettings(
      t(
        `${file} must be a regular file of at most ${megabytes} MB.`,
        `${file} 必须是不超过 ${megabytes} MB 的普通文件。`,
      ),
    );
  }
  const loaded: unknown = explorer.load(file)?.config;
  return loaded instanceof JsonDocument ? loaded : new JsonDocument(file, "");
}
