import { oneLine } from "../format.ts";
import { type InputBlock, textBlock, textOf } from "../session/content.ts";
import { storeImage } from "../session/store-blocks.ts";
import type { Runner } from "./runner.ts";
import type { ToolOutput } from "./tool.ts";

/** The most text of one result that the model gets. The whole of a longer one goes to the store. */
const RESULT_LIMIT = 100_000;
const DIFF_LIMIT = 200_000;

/** Blocks as they are logged: well-formed, without API keys, and with images in the store. */
export function loggable(runner: Runner, blocks: readonly InputBlock[]): Promise<InputBlock[]> {
  return Promise.all(
    blocks.map((block) =>
      block.type === "text" ? textBlock(runner.clean(block.text)) : storeImage(block, runner.runtime.store),
    ),
  );
}

export async function logResult(
  runner: Runner,
  call: { id: string; tool: string; title: string },
  { content: given, isError = false, diff }: ToolOutput,
): Promise<void> {
  let content = await loggable(runner, typeof given === "string" ? [textBlock(given)] : given);
  let output: string | undefined;
  const text = textOf(content);
  if (text.length > RESULT_LIMIT) {
    output = await runner.runtime.store.put(Buffer.from(text));
    const gap = `\n[${text.length - RESULT_LIMIT} characters are left out here]\n`;
    const ends = text.slice(0, RESULT_LIMIT / 2) + gap + text.slice(-RESULT_LIMIT / 2);
    content = [textBlock(ends.toWellFormed()), ...content.filter((block) => block.type === "image")];
  } else if (!text.trim() && content.every((block) => block.type === "text")) content = [textBlock("(no output)")];

  runner.live?.calls.delete(call.id);
  runner.session.add({
    kind: "result",
    toolUseId: call.id,
    tool: call.tool,
    title: oneLine(runner.clean(call.title)),
    isError,
    body: { content, output, diff: diff && diff.length <= DIFF_LIMIT ? runner.clean(diff) : undefined },
  });
}
