import { type InputBlock, type Message, type ReplyBlock, type ToolResultBlock, textBlock } from "./content.ts";
import type { Context, ContextNode } from "./context.ts";

// Turns a context into messages that the API accepts. The result depends on the log alone, and a longer path only
// adds to it, because thinking signatures and the prompt cache both key on everything that came before.

const NO_RESULT = "This call was interrupted before it gave a result. Check its effects before relying on them.";
const NO_START = "[The start of this conversation is missing.]";
const NO_IMAGE = "[An image was left out because the API rejected it.]";

type UserBlock = InputBlock | ToolResultBlock;

/** What one node says, before calls and results are paired. */
export function nodeMessages(node: ContextNode): readonly Message[] {
  switch (node.kind) {
    case "prompt":
      return [{ role: "user", content: node.body.content }];
    case "reply":
      return [{ role: "assistant", content: node.body.content }];
    case "note":
      return [{ role: "user", content: [textBlock(`<timeloom-note>\n${node.body.text}\n</timeloom-note>`)] }];
    case "compaction":
      return node.body.replacement;
    case "result": {
      const result: ToolResultBlock = { type: "tool_result", tool_use_id: node.toolUseId, content: node.body.content };
      return [{ role: "user", content: [node.isError ? { ...result, is_error: true } : result] }];
    }
  }
}

function isThinking(block: ReplyBlock): boolean {
  return block.type === "thinking" || block.type === "redacted_thinking";
}

function hasSubstance(block: UserBlock | ReplyBlock): boolean {
  return block.type !== "text" || /\S/.test(block.text);
}

function sendable(blocks: readonly InputBlock[], withImages: boolean): InputBlock[] {
  return blocks
    .filter(hasSubstance)
    .map((block) => (block.type === "image" && !withImages ? textBlock(NO_IMAGE) : block));
}

/** Gathers blocks into messages in which every call is answered, first thing, in the next message. */
class Pairing {
  readonly #messages: Message[] = [];
  readonly #sentIds = new Set<string>();
  /** The calls of the last reply, by their logged id. */
  #calls = new Map<string, { id: string; result?: ToolResultBlock }>();
  #input: InputBlock[] = [];

  addReply(blocks: readonly ReplyBlock[]): void {
    if (blocks.length === 0) return;
    if (this.#messages.length === 0 && this.#input.length === 0) this.#input.push(textBlock(NO_START));
    this.#flush();
    const content = blocks.map((block) => {
      if (block.type !== "tool_use") return block;
      // Some endpoints number their calls afresh in each reply, or use characters that others reject.
      const plain = block.id.replace(/[^\w-]|^$/g, "_");
      const id = this.#sentIds.has(plain) ? `${plain}_${this.#sentIds.size}` : plain;
      this.#sentIds.add(id);
      this.#calls.set(this.#calls.has(block.id) ? id : block.id, { id });
      return id === block.id ? block : { ...block, id };
    });
    this.#messages.push({ role: "assistant", content });
  }

  addInput(blocks: readonly UserBlock[], withImages: boolean): void {
    for (const block of blocks) {
      const content = sendable(block.type === "tool_result" ? block.content : [block], withImages);
      const call = block.type === "tool_result" ? this.#calls.get(block.tool_use_id) : undefined;
      if (block.type === "tool_result" && call && !call.result)
        call.result = { ...block, tool_use_id: call.id, content };
      else this.#input.push(...content);
    }
  }

  finish(): Message[] {
    this.#flush();
    return this.#messages;
  }

  #flush(): void {
    const results = [...this.#calls.values()].map(
      ({ id, result }): ToolResultBlock =>
        result ?? { type: "tool_result", tool_use_id: id, content: [textBlock(NO_RESULT)], is_error: true },
    );
    const content = [...results, ...this.#input];
    if (content.length > 0) this.#messages.push({ role: "user", content });
    this.#calls = new Map();
    this.#input = [];
  }
}

/** With `keepsThinking`, only thinking that the endpoint itself has rejected is left out. Images stay as logged. */
export function toMessages(context: Context, { keepsThinking = false } = {}): Message[] {
  const thinkingFrom = keepsThinking ? context.rejectedThinkingFrom : context.thinkingFrom;
  const pairing = new Pairing();
  for (const { node, position } of context.items) {
    // A replacement is a rewritten history, so no thinking in it has a valid signature.
    const withThinking = position >= thinkingFrom && (node.kind === "reply" || keepsThinking);
    for (const { role, content } of nodeMessages(node)) {
      if (role === "user") pairing.addInput(content, position >= context.imagesFrom);
      else pairing.addReply(content.filter((block) => hasSubstance(block) && (withThinking || !isThinking(block))));
    }
  }
  return pairing.finish();
}
