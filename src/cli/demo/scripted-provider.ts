import { randomUUID } from "node:crypto";
import { setTimeout as wait } from "node:timers/promises";
import { t } from "../../core/i18n.ts";
import type { ModelInfo, ModelReply, Provider } from "../../core/model/provider.ts";
import { type Message, NO_USAGE, type ReplyBlock, textBlock } from "../../core/session/content.ts";
import { DEMO_MODEL, type ScriptedReply, scenes } from "./script.ts";

const MODEL: ModelInfo = { id: DEMO_MODEL, contextWindow: 200_000, maxOutput: 8192, efforts: [], keepsThinking: false };
/** Slow enough to be seen as a stream. */
const PIECE_MS = 15;

/** The program's own notes come in tags. */
function typedText({ role, content }: Message): string | undefined {
  const texts = role === "user" ? content.flatMap((block) => (block.type === "text" ? block.text : [])) : [];
  return texts.findLast((text) => !text.startsWith("<"));
}

/** It depends on the conversation alone, so it follows rewinds and branches. */
function nextReply(messages: readonly Message[]): ScriptedReply {
  const asked = messages.findLastIndex((message) => typedText(message) !== undefined);
  const [prompt, ...since] = messages.slice(asked);
  const scene = Object.values(scenes()).find((known) => prompt && known.prompt === typedText(prompt)?.trim());
  if (since.at(-1)?.content.some((block) => block.type === "tool_result" && block.is_error)) {
    return {
      text: t(
        "That step did not go through, so the script stops here. `/tour` offers it again.",
        "这一步没有成功，脚本到此为止。输入 `/tour` 可以重来。",
      ),
    };
  }
  return (
    scene?.replies[since.filter(({ role }) => role === "assistant").length] ?? {
      text: t(
        "I am a script, not a model, and know only the tour's prompts. `/tour` shows the next step. `!commands` and slash commands are real.",
        "我是一段脚本，不是模型，只认识演示里的提示词。输入 `/tour` 查看下一步。`!命令` 和斜杠命令都是真实可用的。",
      ),
    }
  );
}

export const scriptedProvider: Provider = {
  name: "scripted",
  describe: () => MODEL,
  models: () => [MODEL],
  async stream({ messages }, { signal, onEvent }): Promise<ModelReply> {
    const { text, call } = nextReply(messages);
    for (const piece of text.match(/.{1,4}/gsu) ?? []) {
      await wait(PIECE_MS);
      signal.throwIfAborted();
      onEvent({ type: "text", text: piece });
    }
    const content: ReplyBlock[] = [textBlock(text)];
    if (call) content.push({ type: "tool_use", id: `demo_${randomUUID()}`, ...call });
    return { model: DEMO_MODEL, content, stop: call ? "tool_use" : "end_turn", usage: NO_USAGE, cost: 0 };
  },
};
