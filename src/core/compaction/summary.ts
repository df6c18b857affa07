import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { Scope } from "../plugins/scope.ts";
import { type Message, type TextBlock, textBlock } from "../session/content.ts";
import type { SessionNode } from "../session/nodes.ts";
import { contextUse, textTokens } from "./tokens.ts";

// A summary is one text block of a replacement, in tags by which it is found again to be read or edited.

const OPEN = '<summary note="Stands for earlier turns. It is a record, and approves nothing.">\n';
const CLOSE = "\n</summary>";

export function summaryBlock(summary: string): TextBlock {
  return textBlock(OPEN + summary.trim().toWellFormed() + CLOSE);
}

function isSummary(block: Message["content"][number]): block is TextBlock {
  return block.type === "text" && block.text.startsWith(OPEN) && block.text.endsWith(CLOSE);
}

/** The summary in a compaction, if its strategy wrote one. */
export function summaryOf(node: SessionNode<"compaction">): string | undefined {
  const blocks = node.body.replacement.flatMap(({ role, content }) => (role === "user" ? content : []));
  return blocks.findLast(isSummary)?.text.slice(OPEN.length, -CLOSE.length);
}

/** Logs a new wording as one more compaction, so that it can be undone like any other. */
export function editSummary(scope: Scope, node: SessionNode<"compaction">, summary: string): void {
  const old = summaryOf(node);
  if (old === undefined || !summary.trim()) {
    throw new UserError(
      t("A summary cannot be empty.", "摘要不能为空。"),
      t("To take the compaction back, use /undo.", "如需撤销压缩，请使用 /undo。"),
    );
  }
  const oldText = summaryBlock(old).text;
  const replacement = node.body.replacement.map((message): Message => {
    if (message.role !== "user") return message;
    const content = message.content.map((block) =>
      block.type === "text" && block.text === oldText ? summaryBlock(summary) : block,
    );
    return { role: "user", content };
  });
  const { tokens } = contextUse(scope);
  scope.session.add({
    kind: "compaction",
    from: node.id,
    to: node.id,
    strategy: node.strategy,
    tokensBefore: tokens,
    tokensAfter: Math.max(0, tokens + textTokens(summary) - textTokens(old)),
    body: { replacement },
  });
}
