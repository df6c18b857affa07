import { oneLine } from "../format.ts";
import { type InputBlock, textBlock } from "../session/content.ts";
import { resultBody, storeImage } from "../session/store-blocks.ts";
import type { Runner } from "./runner.ts";
import type { ToolOutput } from "./tool.ts";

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
  { content: given, isError = false, diff, whole, shown }: ToolOutput,
): Promise<void> {
  const blocks = await loggable(runner, typeof given === "string" ? [textBlock(given)] : given);
  const body = await resultBody(blocks, runner.runtime.store);
  if (whole) body.output = await runner.runtime.store.put(Buffer.from(runner.clean(whole)));
  if (shown) body.shown = runner.clean(shown);
  runner.live?.calls.delete(call.id);
  runner.session.add({
    kind: "result",
    toolUseId: call.id,
    tool: call.tool,
    title: oneLine(runner.clean(call.title)),
    isError,
    body: { ...body, diff: diff && diff.length <= DIFF_LIMIT ? runner.clean(diff) : undefined },
  });
}
