import type { Runner } from "../../../../core/agent/runner.ts";
import type { SessionUi } from "../../../../core/plugins/ui-api.ts";
import type { SessionNode } from "../../../../core/session/nodes.ts";
import { BoundedText } from "../../../../core/shell/bounded-text.ts";

/** A page lays out all of its lines when it opens. */
const MOST_CHARACTERS = 2_000_000;

/** Opens, as a page, the stored output of a result of which the model got only the two ends. */
export async function showOutput(
  { runtime }: Runner,
  ui: SessionUi,
  { tool, title }: SessionNode<"result">,
  hash: string,
): Promise<void> {
  const text = new BoundedText(MOST_CHARACTERS);
  text.add(new TextDecoder().decode(await runtime.store.get(hash)));
  await ui.show(`${tool} ${title}`, text.toString().trimEnd().split(/\r?\n/));
}
