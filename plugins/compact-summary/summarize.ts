import {
  type CompactRange,
  formatDuration,
  type Message,
  ModelError,
  type ModelFault,
  type ModelReply,
  type ModelRequest,
  type Scope,
  t,
  textBlock,
  textOf,
  textTokens,
  UserError,
} from "timeloom/plugin";
import { instruction, PIECE_SYSTEM, pieceInstruction } from "./prompts.ts";
import { takePiece, transcriptEntries } from "./transcript.ts";

/** A plain transcript in pieces avoids each of these. */
const AVOIDABLE: readonly ModelFault[] = ["tooLong", "imageRejected", "thinkingRejected"];
const MOST_HALVINGS = 4;

function ask(text: string): Message {
  return { role: "user", content: [textBlock(text)] };
}

/** Undefined unless the model wrote a summary and finished it. */
function summaryIn({ stop, content }: ModelReply): string | undefined {
  return (stop === "end_turn" && textOf(content).trim()) || undefined;
}

function send(request: ModelRequest, { signal }: CompactRange, scope: Scope): Promise<ModelReply> {
  return scope.send(request, {
    signal,
    onEvent: (event) => {
      if (event.type !== "retry") return;
      const delay = formatDuration(event.delayMs);
      scope.notify(`${event.reason} ${t(`Trying again in ${delay}.`, `${delay}后重试。`)}`, "warning");
    },
  });
}

/** Each request carries the summary so far and the next piece. */
async function summarizeInPieces(base: ModelRequest, range: CompactRange, scope: Scope): Promise<string> {
  let entries = transcriptEntries(range.messages);
  let tokens = Math.ceil(scope.provider.describe(base.model).contextWindow / 2);
  let summary = "";
  for (let halvings = 0; entries.length > 0;) {
    const { piece, rest } = takePiece(entries, tokens);
    const messages = [ask(pieceInstruction(range, summary, piece))];
    let reply: ModelReply;
    try {
      reply = await send({ ...base, system: PIECE_SYSTEM, tools: [], messages }, range, scope);
    } catch (error) {
      if (!(error instanceof ModelError && error.fault === "tooLong") || ++halvings > MOST_HALVINGS) throw error;
      // The window is smaller than it was said to be.
      tokens = Math.ceil(Math.min(tokens, textTokens(piece)) / 2);
      continue;
    }
    summary = summaryIn(reply) ?? "";
    if (!summary) {
      throw new UserError(
        t(
          `The model wrote no whole summary (${reply.stop}). The conversation is unchanged.`,
          `模型没有写出完整的摘要（${reply.stop}）。对话保持不变。`,
        ),
        t("Try again, or use /prune, which needs no model.", "请重试，或使用无需模型的 /prune。"),
      );
    }
    entries = rest;
  }
  return summary;
}

export async function summarize(range: CompactRange, scope: Scope): Promise<string> {
  // The same system prompt, tools, parameters and history as the last request, so that they are read from the cache.
  const request = await range.request();
  try {
    const messages = [...request.messages, ask(instruction(range))];
    const summary = summaryIn(await send({ ...request, messages }, range, scope));
    if (summary) return summary;
  } catch (error) {
    if (!(error instanceof ModelError && AVOIDABLE.includes(error.fault))) throw error;
  }
  return summarizeInPieces(request, range, scope);
}
