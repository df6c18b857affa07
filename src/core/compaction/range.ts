import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { ModelRequest } from "../model/provider.ts";
import type { Scope } from "../plugins/scope.ts";
import type { Message } from "../session/content.ts";
import { type Context, type ContextItem, contextOf } from "../session/context.ts";
import { toMessages } from "../session/messages.ts";
import type { NodeId, SessionNode } from "../session/nodes.ts";
import type { Sequence } from "../session/shelved-list.ts";
import { pinnedTurns } from "./pins.ts";
import type { CompactOptions } from "./types.ts";

/** A standing text, which the agent sends again once a compaction has dropped it. */
export function isReminder({ node }: ContextItem): boolean {
  return node.kind === "note" && node.source.startsWith("reminder:");
}

/** A run of what the model sees, chosen for compaction. */
export class Selection {
  readonly context: Context;
  readonly items: readonly ContextItem[];
  readonly first: ContextItem;
  readonly last: ContextItem;
  readonly #scope: Scope;
  readonly #path: Sequence<SessionNode>;
  /** The path may go on growing. This is where it ended, and where its newest prompt was. */
  readonly #end: number;
  readonly #newestPrompt: number;
  readonly #keepsThinking: boolean;

  constructor(scope: Scope, { from, upTo }: CompactOptions) {
    this.#scope = scope;
    this.#path = scope.session.live;
    this.#end = this.#path.length - 1;
    this.#newestPrompt = this.#path.findLastIndex(({ kind }) => kind === "prompt");
    this.#keepsThinking = scope.provider.describe(scope.model).keepsThinking;
    this.context = contextOf(this.#path);
    const start = from === undefined ? 0 : this.#positionOf(from);
    const end = upTo === undefined ? this.#path.length : this.#positionOf(upTo);
    this.items = this.context.items.filter((item) => item.end >= start && item.end < end);
    const [first, last] = [this.items[0], this.items.at(-1)];
    if (!first || !last || this.items.every(({ node }) => node.kind === "note")) {
      throw new UserError(t("There is nothing to compact there.", "这里没有可压缩的内容。"));
    }
    this.first = first;
    this.last = last;
  }

  /** Whether the conversation still runs through it. */
  get isLive(): boolean {
    return this.#scope.session.live.at(this.#end)?.id === this.#path.at(this.#end)?.id;
  }

  messages(): Message[] {
    return this.#rewritten(this.items);
  }

  /** Read from the path, since an earlier compaction may hold the turn. */
  pinnedMessages(): Message[] {
    const pins = pinnedTurns(this.#scope);
    if (pins.length === 0) return [];
    let pinned = false;
    const items = this.#path.slice().flatMap((node, position): ContextItem[] => {
      if (node.kind === "prompt") pinned = pins.includes(node.id);
      if (!pinned || position < this.first.start || position > this.last.end) return [];
      const spoken = node.kind === "prompt" || node.kind === "reply" || node.kind === "result";
      return spoken ? [{ node, position, start: position, end: position }] : [];
    });
    return this.#rewritten(items);
  }

  /** The newest prompt, if the selection holds it. */
  openPrompt(): SessionNode<"prompt"> | undefined {
    const position = this.#newestPrompt;
    const node = this.#path.at(position);
    return node?.kind === "prompt" && position >= this.first.start && position <= this.last.end ? node : undefined;
  }

  async request(): Promise<ModelRequest> {
    const request = await this.#scope.request();
    const items = this.context.items.slice(0, this.context.items.indexOf(this.last) + 1);
    const shape = toMessages({ ...this.context, items }, { keepsThinking: this.#keepsThinking });
    const messages = request.messages.slice(0, shape.length);
    // The range can end within a message, since results, notes and the next prompt share one.
    const end = messages.pop();
    if (end?.role === "user") messages.push({ ...end, content: end.content.slice(0, shape.at(-1)?.content.length) });
    else if (end) messages.push(end);
    return { ...request, messages };
  }

  /** Signatures do not hold in a rewritten history, so thinking is left out. */
  #rewritten(items: readonly ContextItem[]): Message[] {
    const context = { ...this.context, items: items.filter((item) => !isReminder(item)), thinkingFrom: Infinity };
    return toMessages(context, { keepsThinking: this.#keepsThinking });
  }

  #positionOf(id: NodeId): number {
    const position = this.#path.findLastIndex((node) => node.id === id);
    if (position >= 0) return position;
    throw new UserError(
      t("That prompt is not in this conversation.", "该提示词不在当前对话中。"),
      t("Go back to its path first, with /rewind.", "请先用 /rewind 回到它所在的路径。"),
    );
  }
}
