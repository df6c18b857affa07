import type { Scope } from "../plugins/scope.ts";
import type { NodeId } from "../session/nodes.ts";

const PINS = "pinnedTurns";

/** The prompts whose turns every compaction keeps word for word. */
export function pinnedTurns(scope: Scope): NodeId[] {
  const pins = scope.getState(PINS);
  return Array.isArray(pins) ? pins.filter((id) => typeof id === "string") : [];
}

export function setPinned(scope: Scope, prompt: NodeId, pinned: boolean): void {
  const others = pinnedTurns(scope).filter((id) => id !== prompt);
  scope.setState(PINS, pinned ? [...others, prompt] : others);
}
