import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { writeFiles } from "../../test/support/write-files.ts";
import type { Turn } from "./turns.ts";

/** Adds a transcript of work in `cwd` to a Claude Code data folder. */
export function writeTranscript(dataFolder: string, cwd: string, turns: Turn[]): void {
  const sessionId = randomUUID();
  const records: object[] = [];
  let parentUuid: string | undefined;
  const say = (type: "user" | "assistant", content: string | object[]): string => {
    const uuid = randomUUID();
    const message = { role: type, id: `msg_${uuid}`, model: "claude-opus-5-5", content };
    records.push({ type, uuid, parentUuid, sessionId, cwd, timestamp: new Date().toISOString(), message });
    parentUuid = uuid;
    return uuid;
  };
  for (const { prompt, call, reply } of turns) {
    const asked = say("user", prompt);
    if (call) {
      const { file_path } = call.input;
      const input = { ...call.input, file_path: file_path && join(cwd, file_path) };
      say("assistant", [{ type: "tool_use", id: `toolu_${asked}`, name: call.name, input }]);
      say("user", [{ type: "tool_result", tool_use_id: `toolu_${asked}`, content: call.output }]);
      const backup = { snapshotMessageId: asked, trackingPath: file_path, backup: { backupFileName: null } };
      if (call.name === "Write") records.push({ type: "file-history-delta", ...backup });
    }
    say("assistant", [{ type: "text", text: reply }]);
  }
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
  writeFiles(dataFolder, { [`projects/${cwd.replace(/\W/g, "-")}/${sessionId}.jsonl`]: lines });
}
