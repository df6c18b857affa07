import * as v from "valibot";
import { untilAborted } from "../abort.ts";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { type InputBlock, Message, textBlock } from "../session/content.ts";
import type { SessionNode } from "../session/nodes.ts";
import type { CompactingScope } from "./compact.ts";
import { isReminder, Selection } from "./range.ts";
import { summaryBlock } from "./summary.ts";
import { blockTokens, contextUse, messageTokens, nodeTokens, textTokens } from "./tokens.ts";
import type { CompactOptions, Compactor } from "./types.ts";

const GO_ON = "The conversation was compacted in the middle of your work. Go on from where it stopped.";
const STILL_ASKED = "This is the request that you were working on, word for word:";
/** A longer prompt is left to the summary. */
const OPEN_PROMPT_SHARE = 0.1;

const Result = v.union([v.string(), v.array(Message)]);

function findCompactor(scope: CompactingScope, name = scope.settings.current.compaction.strategy): Compactor {
  const { items } = scope.hooks.compactors;
  const compactor = items.findLast((item) => item.name === name);
  if (compactor) return compactor;
  const names = items.map((item) => item.name).join(", ");
  throw new UserError(
    t(`There is no compaction strategy named "${name}".`, `没有名为“${name}”的压缩策略。`),
    t(`Set compaction.strategy to one of: ${names}.`, `请将 compaction.strategy 设为以下之一：${names}。`),
  );
}

function refusal(message: string, hint?: string): UserError {
  return new UserError(`${message} ${t("The conversation is unchanged.", "对话保持不变。")}`, hint);
}

function blockKeys(messages: readonly Message[]): string[] {
  return messages.flatMap(({ content }) => content.map((block) => JSON.stringify(block)));
}

/** What lets a turn go on after its own beginning was replaced. */
function resumption(selection: Selection, kept: ReadonlySet<string>, window: number): InputBlock[] {
  const asked = selection.openPrompt()?.body.content.filter((block) => !kept.has(JSON.stringify(block))) ?? [];
  const size = asked.reduce((sum, block) => sum + blockTokens(block), 0);
  const repeats = size > 0 && size < window * OPEN_PROMPT_SHARE;
  return repeats ? [textBlock(`${GO_ON} ${STILL_ASKED}`), ...asked] : [textBlock(GO_ON)];
}

/** The API's count, carried over to what will be left. */
function tokensAfter({ context, items }: Selection, tokens: number, replacement: readonly Message[]): number {
  const sum = (some: typeof items): number => some.reduce((total, { node }) => total + nodeTokens(node), 0);
  const estimate = sum(context.items) + (context.setup ? nodeTokens(context.setup) : 0);
  const left = estimate - sum(items) + messageTokens(replacement);
  return Math.round(left * Math.min(2, tokens / estimate));
}

/** Runs a compactor, and logs its result as one node. Until then nothing has changed. */
export async function replaceRange(
  scope: CompactingScope,
  options: CompactOptions,
  automatic: boolean,
): Promise<SessionNode<"compaction">> {
  const { focus, signal = new AbortController().signal } = options;
  const compactor = findCompactor(scope, options.strategy);
  const selection = new Selection(scope, options);
  const messages = selection.messages();
  const pinned = selection.pinnedMessages();
  const size = messageTokens(messages);
  const unpin = pinned.length > 0 ? t("Unpin some turns with /pin.", "可用 /pin 取消固定部分轮次。") : undefined;
  if (messageTokens(pinned) >= size) throw refusal(t("All of that is pinned.", "这部分内容已全部固定。"), unpin);

  const earlier = selection.context.items.slice(0, selection.context.items.indexOf(selection.first));
  const followsOthers = earlier.some((item) => !isReminder(item));
  const range = { messages, pinned, followsOthers, focus, automatic, signal, request: () => selection.request() };
  const parsed = v.safeParse(Result, await untilAborted(Promise.resolve(compactor.compact(range, scope)), signal));
  const { name } = compactor;
  if (!parsed.success) {
    const form = 'string | [{ role: "user" | "assistant", content: [{ type: "text", text }] }]';
    throw refusal(
      t(`"${name}" gave neither text nor messages.`, `“${name}”返回的既不是文本也不是消息。`),
      t(`compact() must return ${form}`, `compact() 应返回 ${form}`),
    );
  }
  const result = parsed.output;
  const isSummary = typeof result === "string";
  const resultSize = isSummary ? textTokens(result.trim()) : messageTokens(result);
  if (resultSize === 0) throw refusal(t(`"${name}" gave an empty result.`, `“${name}”返回了空结果。`));

  const written: Message[] = isSummary ? [{ role: "user", content: [summaryBlock(result)] }] : result;
  const kept = new Set(blockKeys(written));
  const restored = blockKeys(pinned).every((key) => kept.has(key)) ? [] : pinned;
  if (resultSize + messageTokens(restored) >= size) {
    throw refusal(t(`"${name}" could not make it any smaller.`, `“${name}”无法让这部分内容更短。`), unpin);
  }
  if (!selection.isLive) throw refusal(t("The conversation moved meanwhile.", "压缩期间对话位置已改变。"));

  const { tokens, window } = contextUse(scope);
  const replacement = [...restored, ...written];
  if (replacement[0]?.role !== "user") replacement.unshift({ role: "user", content: [textBlock("(compacted)")] });
  if (automatic && options.upTo === undefined) {
    replacement.push({ role: "user", content: resumption(selection, new Set(blockKeys(replacement)), window) });
  }
  const node = scope.session.add({
    kind: "compaction",
    from: selection.first.node.id,
    to: selection.last.node.id,
    strategy: name,
    tokensBefore: tokens,
    tokensAfter: tokensAfter(selection, tokens, replacement),
    body: { replacement },
  });
  // Most of what was said is no longer sent, so memory follows the context window and not the session's length.
  scope.session.shelve();
  await scope.hooks.compacted.call(node, scope);
  return node;
}
