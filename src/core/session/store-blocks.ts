import type { ObjectStore } from "../snapshot/store.ts";
import { type InputBlock, textBlock, textOf } from "./content.ts";
import type { NodeBody } from "./nodes.ts";

/** The most text of one result that the model gets. */
const RESULT_LIMIT = 100_000;

/** The block as a log holds it: an image's bytes go to the store. */
export async function storeImage(block: InputBlock, store: ObjectStore): Promise<InputBlock> {
  if (block.type !== "image" || block.source.type !== "base64") return block;
  const { data, media_type } = block.source;
  return { type: "image", source: { type: "stored", media_type, hash: await store.put(Buffer.from(data, "base64")) } };
}

/** A result is never empty, and a long one keeps its two ends while the whole of it goes to the store. */
export async function resultBody(blocks: InputBlock[], store: ObjectStore): Promise<NodeBody<"result">> {
  const text = textOf(blocks);
  const images = blocks.filter((block) => block.type === "image");
  if (!text.trim() && images.length === 0) return { content: [textBlock("(no output)")] };
  if (text.length <= RESULT_LIMIT) return { content: blocks };
  const gap = `\n[${text.length - RESULT_LIMIT} characters are left out here]\n`;
  const ends = text.slice(0, RESULT_LIMIT / 2) + gap + text.slice(-RESULT_LIMIT / 2);
  return { content: [textBlock(ends.toWellFormed()), ...images], output: await store.put(Buffer.from(text)) };
}
