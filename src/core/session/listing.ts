import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { describeError, hasCode, UserError, unlessMissing } from "../errors.ts";
import { indexRow } from "./index-row.ts";
import { isSessionId, logPath, readLog } from "./log-file.ts";
import { parseJson } from "./log-format.ts";
import { currentFolder, type Project, sessionsDir } from "./project.ts";
import { SessionHeader, SessionMeta } from "./records.ts";
import { readHeader, SessionState } from "./state.ts";

const IndexRow = v.object({
  id: v.string(),
  kind: SessionHeader.entries.kind,
  /** The session that it is a branch or a subagent of. */
  parent: v.nullable(v.string()),
  workspace: v.string(),
  meta: SessionMeta,
  createdAt: v.number(),
  updatedAt: v.number(),
  /** In its own log, so without those that a branch inherits. */
  prompts: v.number(),
  lastPrompt: v.string(),
  cost: v.number(),
  /** The size of its log. Logs only grow, so this tells whether the row is current. */
  bytes: v.number(),
});
export type IndexRow = v.InferOutput<typeof IndexRow>;
const Index = v.array(IndexRow);

export interface SessionSummary extends IndexRow {
  /** Its name, or else its title. */
  name: string;
  project: Project;
}

export function displayName(meta: SessionMeta): string {
  return meta.name || meta.title || "";
}

/** One project's sessions, from an index that is only a cache: a log that has grown since is read again. */
export class SessionListing {
  /** Why some logs are not listed, by id. */
  readonly unreadable = new Map<string, string>();
  readonly #project: Project;
  readonly #indexFile: string;
  #summaries: Map<string, SessionSummary> | undefined;
  #unsaved = false;

  constructor(project: Project) {
    this.#project = project;
    this.#indexFile = join(project.dataDir, "index.json");
  }

  /** In no order, and with the deleted ones. The logs of `open` sessions are not read. */
  list(open: readonly SessionState[] = []): SessionSummary[] {
    const folder = sessionsDir(this.#project);
    const known = this.#known();
    const current = new Map<string, SessionSummary>();
    for (const file of unlessMissing(() => readdirSync(folder)) ?? []) {
      const id = file.slice(0, -".jsonl".length);
      if (!file.endsWith(".jsonl") || !isSessionId(id)) continue;
      const bytes = statSync(`${folder}/${file}`, { throwIfNoEntry: false })?.size;
      const state = open.find((session) => session.id === id);
      const cached = known.get(id);
      const summary =
        cached?.bytes === bytes ? cached : bytes && (state ? this.#summary(indexRow(state, bytes)) : this.#read(id));
      if (summary) current.set(id, summary);
    }
    this.#summaries = current;
    if (this.#unsaved) this.#save();
    return [...current.values()];
  }

  /** Notes the last state of a session that is about to close, so that the next launch need not read its log. */
  remember(state: SessionState): void {
    const bytes = statSync(logPath(sessionsDir(this.#project), state.id)).size;
    this.#known().set(state.id, this.#summary(indexRow(state, bytes)));
    this.#save();
  }

  #summary(row: IndexRow): SessionSummary {
    const workspace = currentFolder(this.#project, row.workspace);
    return { ...row, workspace, name: displayName(row.meta), project: this.#project };
  }

  #known(): Map<string, SessionSummary> {
    if (!this.#summaries) {
      const index = v.safeParse(Index, parseJson(unlessMissing(() => readFileSync(this.#indexFile, "utf8")) ?? ""));
      this.#summaries = new Map((index.success ? index.output : []).map((row) => [row.id, this.#summary(row)]));
    }
    return this.#summaries;
  }

  #read(id: string): SessionSummary | undefined {
    const file = logPath(sessionsDir(this.#project), id);
    const log = readLog(file);
    if (!log) return undefined;
    try {
      const state = new SessionState({ ...readHeader(file, log), id });
      state.fold(log);
      this.#unsaved = true;
      return this.#summary(indexRow(state, log.length));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.unreadable.set(id, describeError(error));
      return undefined;
    }
  }

  #save(): void {
    const rows = [...this.#known().values()].map(({ name, project, ...row }) => row);
    const draft = `${this.#indexFile}.${process.pid}`;
    this.#unsaved = false;
    try {
      writeFileSync(draft, JSON.stringify(rows), { mode: 0o600 });
      renameSync(draft, this.#indexFile);
    } catch (error) {
      // Sessions must stay reachable on a full or read-only disk, and a cache that is not saved is only slower.
      if (!hasCode(error, "ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES")) throw error;
    }
  }
}
