import { Marked, type Token } from "marked";
import { t } from "../i18n.ts";
import { type Message, textOf } from "./content.ts";
import { displayName } from "./listing.ts";
import type { SessionNode } from "./nodes.ts";
import type { Session } from "./session.ts";

export type ExportFormat = "markdown" | "json";

/** The live path, with the turns that compactions have replaced. */
export function exportSession(session: Session, format: ExportFormat): string {
  const path = session.path().filter(({ kind }) => kind !== "setup" && kind !== "data" && kind !== "omit");
  if (format === "json") {
    const { id, header, workspace, meta, cost } = session;
    const nodes = path.map((node) => ({ ...node, body: node.body }));
    const about = { version: header.version, id, name: displayName(meta), parent: header.parent?.session ?? null };
    return JSON.stringify({ ...about, workspace, createdAt: header.at, cost, nodes }, null, 2);
  }
  const about = `${t("Session", "会话")} ${session.id}, ${new Date(session.header.at).toISOString()}`;
  return [`# ${escaped(displayName(session.meta) || session.id)}`, about, ...path.flatMap(sectionsOf)].join("\n\n");
}

function escaped(line: string): string {
  return line.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&#!~|]/g, "\\$&");
}

/** No run of backticks in `text` can close the block. */
function fenced(text: string, language = "text"): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

const marked = new Marked();

function isActive(token: Token): boolean {
  if (token.type === "link") return !/^(https?:|mailto:|[^:&]*$)/i.test(token.href);
  return token.type === "html" || token.type === "image" || token.type === "def";
}

/** A reply keeps its Markdown, but a block with HTML, an image or a script link is shown as its source. */
function inertMarkdown(text: string): string {
  const blocks = marked.lexer(text).map((token) => {
    if (token.type === "code") return fenced(token.text, /^[\w+#-]*/.exec(token.lang ?? "")?.[0]);
    let active = false;
    marked.walkTokens([token], (inner) => {
      active ||= isActive(inner);
    });
    return active ? fenced(token.raw.trimEnd()) : token.raw.trimEnd();
  });
  return blocks.filter(Boolean).join("\n\n");
}

function withImageMarks(blocks: Message["content"]): string {
  return [textOf(blocks), ...blocks.flatMap(({ type }) => (type === "image" ? [t("[image]", "[图片]")] : []))].join(
    "\n",
  );
}

function sectionsOf(node: SessionNode): string[] {
  switch (node.kind) {
    case "prompt":
      return [`## ${t("User", "用户")}`, fenced(node.body.text)];
    case "reply":
      return node.body.content.flatMap((block) => {
        if (block.type === "text") return ["## Claude", inertMarkdown(block.text)];
        return block.type === "tool_use"
          ? [`### ${escaped(block.name)}`, fenced(JSON.stringify(block.input, null, 2), "json")]
          : [];
      });
    case "result": {
      const label = node.isError ? t("Error", "错误") : t("Result", "结果");
      return [`${label}: ${escaped(`${node.tool} ${node.title}`)}`, fenced(withImageMarks(node.body.content))];
    }
    case "note":
      return node.quiet ? [] : [`### ${t("Note", "附注")}`, fenced(node.body.text)];
    case "compaction":
      return [
        `## ${t("Compaction", "压缩")}`,
        fenced(node.body.replacement.map(({ content }) => textOf(content)).join("\n\n")),
      ];
    default:
      return [];
  }
}
