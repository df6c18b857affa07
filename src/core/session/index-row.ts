import type { IndexRow } from "./index-file.ts";
import type { SessionState } from "./state.ts";

/** What the session list says of a session whose log has `bytes`. */
export function indexRow(state: SessionState, bytes: number): IndexRow {
  const { id, header, workspace, meta, updatedAt, cost, prompts, lastPrompt } = state;
  const parent = header.parent?.session ?? null;
  return {
    id,
    kind: header.kind,
    parent,
    workspace,
    meta,
    createdAt: header.at,
    updatedAt,
    prompts,
    lastPrompt,
    cost,
    bytes,
  };
}
