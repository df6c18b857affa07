import { isUtf8 } from "node:buffer";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { Lexer, Parser, parse } from "yaml";
import { describeError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { isTree, type Tree } from "./tree.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_HEAD_LENGTH = 64 * 1024;
const MAX_DEPTH = 64;

export interface MarkdownFile {
  /** The YAML front matter. Every scalar is a string, `true` and `5` too. */
  fields: Tree;
  body: string;
}

/** The library builds values by recursion, and deep enough nesting ends the whole process. Its parser needs none. */
function parseYaml(text: string): unknown {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH)
      throw new Error(t(`nested more than ${MAX_DEPTH} deep`, `嵌套超过 ${MAX_DEPTH} 层`));
  }
  return parse(text, { schema: "failsafe", logLevel: "error" });
}

/** An entry that may be text which lacks its quotes, with its indented lines. A list or a quotation is one only as prose. */
const LOOSE_ENTRY = /^(?:(description|argument-hint): +|([\w-]+): +(?!["'[{]))([^|>\s].*(?:\n+[ \t].*)*)/gm;

/** Claude Code accepts `description: Use when: …` and `argument-hint: [a] [b]`, so many files hold such lines. */
function quoteIfInvalid(entry: string, proseKey: string | undefined, key: string | undefined, value: string): string {
  try {
    parseYaml(entry);
    return entry;
  } catch {
    return `${proseKey ?? key}: ${JSON.stringify(value.replace(/\s*\n\s*/g, " ").trim())}`;
  }
}

function parseLoosely(head: string): unknown {
  try {
    return parseYaml(head);
  } catch {
    return parseYaml(head.replace(LOOSE_ENTRY, quoteIfInvalid));
  }
}

function parseFields(written: string): Tree {
  // Text that is copied from a web page has no-break spaces, which YAML does not take for spaces.
  const fields = parseLoosely(written.replaceAll("\u00a0", " ")) || {};
  if (isTree(fields)) return fields;
  throw new Error(t('write each field as "key: value"', '每个字段应写成 "key: value"，冒号为半角，其后有空格'));
}

export function readMarkdown(file: string): MarkdownFile {
  const stats = statSync(file);
  // A link in a stranger's project must not put a key file in front of the model.
  if (!stats.isFile() || stats.size > MAX_BYTES || !/\.md$/i.test(realpathSync(file))) {
    throw new UserError(
      t(`${file} must be a Markdown file of at most 1 MB.`, `${file} 必须是不超过 1 MB 的 Markdown 文件。`),
    );
  }
  const bytes = readFileSync(file);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new UserError(
      t(`${file} is not UTF-8 text.`, `${file} 不是 UTF-8 文本。`),
      t("Save it as UTF-8.", "请以 UTF-8 编码重新保存。"),
    );
  }
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n").trim();
  const match = /^---[ \t]*(\n.*?)??\n---[ \t]*(\n|$)/s.exec(text);
  if (!match && !/^---\s+[\w-]+:/.test(text)) return { fields: {}, body: text };
  try {
    if (!match) throw new Error(t('no "---" line ends it', '缺少结束它的 "---" 行'));
    if (match[0].length > MAX_HEAD_LENGTH) throw new Error(t("it is longer than 64 KB", "长度超过 64 KB"));
    return { fields: parseFields(match[1] ?? ""), body: text.slice(match[0].length).trim() };
  } catch (error) {
    const cause = describeError(error);
    throw new UserError(t(`The front matter of ${file} is not valid: ${cause}`, `${file} 的头部信息无效：${cause}`));
  }
}
