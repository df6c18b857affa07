import type { ObjectStore } from "../snapshot/store.ts";
import type { InputBlock } from "./content.ts";

/** The block as a log holds it: an image's bytes go to the store. */
export async function storeImage(block: InputBlock, store: ObjectStore): Promise<InputBlock> {
  if (block.type !== "image" || block.source.type !== "base64") return block;
  const { data, media_type } = block.source;
  return { type: "image", source: { type: "stored", media_type, hash: await store.put(Buffer.from(data, "base64")) } };
}
