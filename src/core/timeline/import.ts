import { newNodeId } from "../session/ids.ts";
import type { SessionNode } from "../session/nodes.ts";
import type { Session } from "../session/session.ts";
import { ABSENT } from "../snapshot/entries.ts";
import { trackedPath } from "../snapshot/paths.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Entry, FileChange } from "../snapshot/types.ts";
import { differs, packChanges } from "./change-set.ts";

/** One file across one imported prompt. A side without bytes is a file that did not exist. */
export interface ImportedChange {
  path: string;
  before: Uint8Array | undefined;
  after: Uint8Array | undefined;
  mode?: number;
}

/**
 * Logs the checkpoint of a prompt that comes from another tool, with what the prompt changed. Call it for every
 * prompt, in the order in which they ran. Such a checkpoint can be rewound, but has no whole snapshot.
 */
export async function importSteps(
  session: Session,
  store: ObjectStore,
  { id, at }: Pick<SessionNode, "id" | "at">,
  imported: Iterable<ImportedChange>,
): Promise<void> {
  const entry = async (bytes: Uint8Array | undefined, mode = 0o644): Promise<Entry> =>
    bytes ? { kind: "file", hash: await store.put(bytes), size: bytes.length, mode } : ABSENT;
  const all: FileChange[] = [];
  for (const { path, before, after, mode } of imported) {
    all.push({
      path: trackedPath(session.workspace, path),
      before: await entry(before, mode),
      after: await entry(after, mode),
    });
  }
  session.append({ type: "checkpoint", id, at });
  for (const change of all.filter(differs)) {
    const step = newNodeId(session.nodes);
    const tool = change.before.kind === "absent" ? "Write" : "Edit";
    session.append(
      { type: "step", id: step, at, node: id, tool, title: change.path },
      { type: "stepEnd", of: step, at, changes: await packChanges(store, [change]) },
    );
  }
}
