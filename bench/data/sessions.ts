import assert from "node:assert/strict";
import { join } from "node:path";
import { textBlock } from "../../src/core/session/content.ts";
import { newNodeId } from "../../src/core/session/ids.ts";
import type { NodeDraft, SessionNode } from "../../src/core/session/nodes.ts";
import { openProject, sessionsDir } from "../../src/core/session/project.ts";
import type { LogRecord } from "../../src/core/session/records.ts";
import { Session } from "../../src/core/session/session.ts";
import { ObjectStore, storeDir } from "../../src/core/snapshot/store.ts";
import { importSteps } from "../../src/core/timeline/import.ts";
import { writeFiles } from "../../test/support/write-files.ts";
import type { Project } from "../bench.ts";
import type { Turn } from "./turns.ts";

export interface StoredSession {
  name: string;
  turns: Turn[];
  /** When it began; an hour ago by default. */
  at?: number;
}

/** One real turn, whose system prompt, tools, snapshot and model the generated sessions share. */
async function realTurn(project: Project, folder: string) {
  const { session_id } = await project.json(["-p", "hello", "--output-format", "json"]);
  const session = Session.open(folder, session_id, { readOnly: true });
  const setup = session.path().find((node) => node.kind === "setup")?.body;
  const snapshot = session.fileRecords.all.find((record) => record.type === "snapshot");
  const [spent] = session.spend;
  assert(setup && spent);
  const [model, { usage, cost }] = spent;
  session.remove();
  return { setup, root: snapshot?.root, spend: { type: "spend", model, usage, cost } as const };
}

/** Writes logs as the agent would have, which is far quicker than playing their turns. */
export async function storeSessions(project: Project, sessions: StoredSession[]): Promise<void> {
  const { dataDir } = openProject(project.home, project.folder);
  const folder = sessionsDir({ dataDir });
  const { setup, root, spend } = await realTurn(project, folder);
  const store = new ObjectStore(storeDir(dataDir));
  for (const { name, turns, at: began = Date.now() - 3_600_000 } of sessions) {
    let at = began;
    const session = Session.create(folder, { kind: "interactive", workspace: project.folder, at });
    const add = (draft: NodeDraft, ...more: LogRecord[]): SessionNode => {
      const node = { type: "node" as const, id: newNodeId(session.nodes), parent: session.head, at: at++, ...draft };
      session.append(node, ...more);
      return node;
    };
    const reply = { kind: "reply", model: spend.model, usage: spend.usage } as const;
    session.setMeta({ name, title: turns[0]?.prompt });
    add({ kind: "setup", body: setup });
    for (const { prompt, call, reply: answer } of turns) {
      const asked = add({ kind: "prompt", title: prompt, body: { text: prompt, content: [textBlock(prompt)] } });
      const { file_path = "", content, command } = call?.input ?? {};
      const written = content
        ? [{ path: join(project.folder, file_path), before: undefined, after: Buffer.from(content) }]
        : [];
      await importSteps(session, store, asked, written);
      if (root) session.append({ type: "snapshot", of: asked.id, root });
      if (content && sessions.length === 1) writeFiles(project.folder, { [file_path]: content });
      if (call) {
        const use = { type: "tool_use", id: `toolu_${asked.id}`, name: call.name, input: call.input } as const;
        add({ ...reply, stop: "tool_use", body: { content: [use] } }, { ...spend, at });
        const result = { toolUseId: use.id, tool: call.name, title: command ?? file_path, isError: false };
        add({ kind: "result", ...result, body: { content: [textBlock(call.output)] } });
      }
      add({ ...reply, stop: "end_turn", body: { content: [textBlock(answer)] } }, { ...spend, at });
    }
    session.close();
  }
  await store.close();
}
