import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describeError, UserError, unlessMissing } from "../errors.ts";
import { addToIndex, type IndexRow, readIndex, replaceIndex } from "./index-file.ts";
import { indexRow } from "./index-row.ts";
import { loadLog } from "./load-log.ts";
import { logPath } from "./log-file.ts";
import { currentFolder, type Project, sessionsDir } from "./project.ts";
import type { SessionMeta } from "./records.ts";
import { isSessionId } from "./session-id.ts";
import { SessionState } from "./state.ts";

/** The index is written anew once this many of its lines are out of date. */
const STALE_LINES = 200;
/** The coarsest file systems count time in steps of this size, so a second change within one would not show. */
const SETTLED_MS = 2000;
const LOG = ".jsonl";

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
  #indexLines = 0;
  #seen: { changedAt: number; locked: string[] } | undefined;

  constructor(project: Project) {
    this.#project = project;
    this.#indexFile = join(project.dataDir, "index.jsonl");
  }

  /**
   * In no order, and with the deleted ones. The logs of `open` sessions are not read. With `quick`, the index is
   * believed about each log that it knows and that has no lock.
   */
  list(open: readonly SessionState[] = [], quick = false): SessionSummary[] {
    const folder = sessionsDir(this.#project);
    const known = this.#known();
    const { ids, gone } = this.#changedLogs(folder, quick);
    const read: IndexRow[] = [];
    for (const id of ids) {
      const bytes = statSync(`${folder}/${id}${LOG}`, { throwIfNoEntry: false })?.size;
      if (known.get(id)?.bytes === bytes) continue;
      const state = open.find((session) => session.id === id);
      const row = bytes && (state ? indexRow(state, bytes) : this.#read(id));
      if (row && !state) read.push(row);
      if (row) known.set(id, this.#summary({ ...row }));
      else known.delete(id);
    }
    for (const id of gone) known.delete(id);
    const summaries = [...known.values()];
    // What the index says of a deleted session goes with its log.
    if (gone.length > 0 || this.#indexLines > known.size + STALE_LINES) this.#replaceIndex(summaries);
    else if (read.length > 0) this.#addToIndex(read);
    return summaries;
  }

  /** Notes the last state of a session that is about to close, so that the next launch need not read its log. */
  remember(state: SessionState): void {
    const row = indexRow(state, statSync(logPath(sessionsDir(this.#project), state.id)).size);
    this.#addToIndex([row]);
    this.#summaries?.set(row.id, this.#summary(row));
  }

  /** A writer puts a lock beside its log. So while the folder is as it was, only the locked logs can have grown. */
  #changedLogs(folder: string, quick: boolean): { ids: string[]; gone: string[] } {
    const changedAt = statSync(folder, { throwIfNoEntry: false })?.ctimeMs ?? Date.now();
    if (this.#seen?.changedAt === changedAt) return { ids: this.#seen.locked, gone: [] };
    const settled = Date.now() - changedAt > SETTLED_MS;
    const files = unlessMissing(() => readdirSync(folder)) ?? [];
    const known = this.#known();
    const idsOf = (ending: string): string[] =>
      files.filter((file) => file.endsWith(ending)).map((file) => file.slice(0, -ending.length));
    const ids = idsOf(LOG);
    const unknown = ids.filter((id) => !known.has(id));
    const locked = idsOf(`${LOG}.lock`).filter(isSessionId);
    this.#seen = settled && !quick ? { changedAt, locked } : undefined;
    const present = ids.length - unknown.length === known.size ? undefined : new Set(ids);
    const gone = present ? [...known.keys()].filter((id) => !present.has(id)) : [];
    return { ids: (quick ? [...unknown, ...locked] : ids).filter(isSessionId), gone };
  }

  /** It takes the row over, since copying thousands of them would show. */
  #summary(row: IndexRow): SessionSummary {
    const workspace = currentFolder(this.#project, row.workspace);
    return Object.assign(row, { workspace, name: displayName(row.meta), project: this.#project });
  }

  #known(): Map<string, SessionSummary> {
    if (!this.#summaries) {
      const { rows, lines } = readIndex(this.#indexFile);
      this.#summaries = new Map(rows.map((row) => [row.id, this.#summary(row)]));
      this.#indexLines = lines;
    }
    return this.#summaries;
  }

  #read(id: string): IndexRow | undefined {
    try {
      const log = loadLog(logPath(sessionsDir(this.#project), id));
      if (!log) return undefined;
      const state = new SessionState(sessionsDir(this.#project), { ...log.header, id });
      state.fold(log);
      return indexRow(state, log.size);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.unreadable.set(id, describeError(error));
      return undefined;
    }
  }

  #addToIndex(rows: readonly IndexRow[]): void {
    addToIndex(this.#indexFile, rows);
    this.#indexLines += rows.length;
  }

  #replaceIndex(summaries: readonly SessionSummary[]): void {
    const rows = summaries.map(({ name, project, ...row }) => row);
    replaceIndex(this.#indexFile, rows);
    this.#indexLines = rows.length;
  }
}
