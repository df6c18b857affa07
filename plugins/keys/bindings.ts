import type { KeyBinding } from "timeloom/plugin";

/** For each command its keys, and its place in the hint bar if the first of them is shown there. */
export function bindings(context: string, table: Record<string, [keys: string[], hint?: number]>): KeyBinding[] {
  return Object.entries(table).flatMap(([command, [all, hint]]) =>
    all.map((keys, index) => ({ keys, command, context, ...(index === 0 && hint !== undefined && { hint }) })),
  );
}
