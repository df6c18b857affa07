import type { SessionNode } from "./nodes.ts";
import { ShelvedList } from "./shelved-list.ts";

/** The nodes from the root to the head, and what would otherwise take a search through all of them. */
export class LivePath extends ShelvedList<SessionNode> {
  prompts = 0;
  /** The newest node of each key. */
  readonly data = new Map<string, SessionNode<"data">>();

  override push(node: SessionNode): void {
    super.push(node);
    if (node.kind === "prompt") this.prompts++;
    else if (node.kind === "data") this.data.set(node.key, node);
  }

  /** The place of the first of its newest `count` prompts, or undefined if it has no more prompts than that. */
  startOfNewest(count: number): number | undefined {
    let seen = 0;
    return this.prompts > count ? this.findLastIndex(({ kind }) => kind === "prompt" && ++seen === count) : undefined;
  }
}
