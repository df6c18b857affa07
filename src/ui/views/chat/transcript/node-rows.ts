import { summaryOf } from "../../../../core/compaction/summary.ts";
import { formatTokens } from "../../../../core/format.ts";
import { t } from "../../../../core/i18n.ts";
import type { ToolRenderer } from "../../../../core/plugins/ui-api.ts";
import { type ToolInput, textOf } from "../../../../core/session/content.ts";
import type { SessionNode } from "../../../../core/session/nodes.ts";
import type { Sequence } from "../../../../core/session/shelved-list.ts";
import { rule } from "../../../text/box.ts";
import { spaces, span } from "../../../text/line.ts";
import { glyphs } from "../../../theme/glyphs.ts";
import { BLANK_ROW, concatRows, type Rows, row, withMargin } from "../../../widgets/rows.ts";
import { interrupted, noticeRows } from "./notices.ts";
import { type Frame, foldedText, foldSign, type Prose, promptRows, type ReplyText, replyRows } from "./prose.ts";
import { resultRows } from "./tool-rows.ts";

export interface NodeFrame extends Frame {
  prose: Prose;
  renderers: readonly ToolRenderer[];
}

/** The rows of the node at `index` of the path; none for one that the user has no need to see. */
export function nodeRows(path: Sequence<SessionNode>, index: number, frame: NodeFrame): Rows {
  const node = path.at(index);
  switch (node?.kind) {
    case "prompt":
      return promptRows(node.body.text, node.body.content.filter(({ type }) => type === "image").length, frame);
    case "reply": {
      const rows = replyRows(replyText(node), frame.prose, frame);
      return node.stop === "interrupted"
        ? concatRows([rows, [BLANK_ROW], noticeRows(interrupted(), frame.width)])
        : rows;
    }
    case "result": {
      const renderer = frame.renderers.findLast(({ tool }) => tool === node.tool);
      return resultRows({ result: node, input: inputOf(path, index, node.toolUseId), renderer }, frame);
    }
    case "note":
      return node.quiet ? [] : foldedText(t("Note to the model", "给模型的附注"), node.body.text, "muted", frame);
    case "compaction":
      return compactionRows(node, frame);
    case "omit": {
      const message = t("Earlier images are no longer sent to the model.", "此前的图片不再发送给模型。");
      return node.blocks === "images" ? noticeRows({ message, tone: "muted" }, frame.width) : [];
    }
    default:
      return [];
  }
}

/** What copying a node gives: its text as it was written. */
export function sourceOf(node: SessionNode): string {
  switch (node.kind) {
    case "prompt":
      return node.body.text;
    case "reply": {
      const { text, thinking } = replyText(node);
      return text || thinking;
    }
    case "result":
      return node.body.diff ?? node.body.shown ?? textOf(node.body.content);
    case "note":
      return node.quiet ? "" : node.body.text;
    case "compaction":
      return summaryOf(node) ?? "";
    default:
      return "";
  }
}

/** Everything that opening a node would show. */
export function searchableText(node: SessionNode): string[] {
  if (node.kind === "reply") return Object.values(replyText(node));
  return node.kind === "result" ? [`${node.tool} ${node.title}`, sourceOf(node)] : [sourceOf(node)];
}

export function replyText({ body: { content } }: SessionNode<"reply">): ReplyText {
  return {
    thinking: content.flatMap((block) => (block.type === "thinking" ? [block.thinking] : [])).join("\n\n"),
    text: content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n"),
  };
}

function inputOf(path: Sequence<SessionNode>, index: number, toolUseId: string): ToolInput | undefined {
  for (let at = index - 1; at >= 0; at--) {
    const node = path.at(at);
    if (node?.kind === "prompt") return node.shell ? undefined : {};
    if (node?.kind !== "reply") continue;
    const call = node.body.content.find((block) => block.type === "tool_use" && block.id === toolUseId);
    if (call?.type === "tool_use") return call.input;
  }
  return {};
}

function compactionRows(node: SessionNode<"compaction">, { width, open, prose }: NodeFrame): Rows {
  const sizes = `${formatTokens(node.tokensBefore)} ${glyphs.right} ${formatTokens(node.tokensAfter)}`;
  const summary = summaryOf(node);
  const label = [
    ...(summary === undefined ? [] : foldSign(open)),
    span(t("Compacted", "已压缩"), "accent"),
    span(t(` ${sizes} tokens`, ` ${sizes} 个 token`), "muted"),
  ];
  const hint = span(summary === undefined ? node.strategy : t("/summary edits it", "/summary 可编辑"), "faint");
  const marker = row(...rule(width, "border", label, width >= 60 ? [hint] : []));
  if (!open || summary === undefined) return [marker];
  return concatRows([
    [marker],
    withMargin(prose.rows(summary, width - 2), [spaces(2)]),
    [row(...rule(width, "border"))],
  ]);
}
