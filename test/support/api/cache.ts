import { blocksOf, canonical, digest, newHash, turnsOf, type WireBlock, type WireBody } from "./request.ts";

const LOOK_BACK = 20;
const IMAGE_TOKENS = 1500;

export interface InputUsage {
  input_tokens: number;
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
}

/** Four bytes to a token. */
function tokensOf(block: WireBlock): number {
  if (block.type === "image") return IMAGE_TOKENS;
  if (block.type === "tool_result") return blocksOf(block.content).reduce((sum, inner) => sum + tokensOf(inner), 10);
  return Math.ceil(Buffer.byteLength(block.text ?? block.thinking ?? canonical(block)) / 4);
}

/** Prompt caching: a prefix is written at a mark, and read at a mark or up to 20 blocks before one. */
export class PromptCache {
  readonly #written = new Set<string>();

  /** What the request would cost. `commit` writes its marks. */
  measure(body: WireBody): { usage: InputUsage; total: number; commit(): void } {
    const hash = newHash().update(body.model);
    const positions: { key: string; tokens: number; marked: boolean }[] = [];
    let total = 0;
    const add = (block: WireBlock, role: string) => {
      total += tokensOf(block);
      hash.update(role + canonical(block));
      positions.push({ key: digest(hash), tokens: total, marked: Boolean(block.cache_control) });
    };
    for (const tool of body.tools ?? []) add({ type: "tool", ...tool }, "tool");
    for (const block of blocksOf(body.system)) add(block, "system");
    hash.update(canonical([body.thinking, body.output_config, body.tool_choice]));
    for (const turn of turnsOf(body)) for (const block of turn.content) add(block, turn.role);

    let read = 0;
    let written = 0;
    const marks: string[] = [];
    for (const [index, position] of positions.entries()) {
      if (!position.marked && !(body.cache_control && index === positions.length - 1)) continue;
      const reach = positions.slice(Math.max(0, index - LOOK_BACK), index + 1);
      read = Math.max(read, reach.findLast(({ key }) => this.#written.has(key))?.tokens ?? 0);
      written = position.tokens;
      marks.push(position.key);
    }
    return {
      total,
      usage: {
        input_tokens: total - written,
        cache_creation_input_tokens: written - read,
        cache_read_input_tokens: read,
      },
      commit: () => {
        for (const key of marks) this.#written.add(key);
      },
    };
  }
}
