import type { SubagentOptions, TurnResult } from "../plugins/scope.ts";
import { Session } from "../session/session.ts";
import type { Runner } from "./runner.ts";

const BRIEFING =
  "You are working for another agent, not for the user. It sees only your last reply, so make that a complete report.";

export async function runSubagent(parent: Runner, options: SubagentOptions): Promise<TurnResult> {
  const { name, prompt, system, tools, onProgress, model = parent.model, ...rest } = options;
  const session = Session.create(parent.session.folder, {
    kind: "subagent",
    workspace: parent.workspace,
    parent: { session: parent.id, node: parent.session.head, lines: 0 },
  });
  session.setMeta({ title: name, model, effort: parent.effort });
  const role = { parent, tools, system: [BRIEFING, system].filter(Boolean).join("\n\n") };
  const child = await parent.sessions.adopt(session, "startup", { role });
  session.changed.subscribe((record) => {
    if (record.type === "node" && record.kind === "result") onProgress?.(`${record.tool} ${record.title}`);
  });
  try {
    const result = await child.prompt(prompt, rest);
    parent.logSpend({ model, usage: result.usage, cost: result.cost });
    return result;
  } finally {
    await child.close();
  }
}
