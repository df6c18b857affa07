import { statSync } from "node:fs";
import type { Settings } from "../config/schema.ts";
import { newNodeId } from "../session/ids.ts";
import { SessionBusyError } from "../session/log-file.ts";
import { type Project, sessionsDir } from "../session/project.ts";
import { Session } from "../session/session.ts";
import { MB } from "../snapshot/entries.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Hash, Needed, Snapshot } from "../snapshot/types.ts";
import { removeBranchFolder } from "../workspace/branch-folder.ts";
import { disposableSnapshot, folderBytes } from "./branch-folders.ts";
import { type Holding, readHoldings } from "./holdings.ts";
import type { RetentionPolicy } from "./types.ts";
import { tally } from "./votes.ts";

export interface SweepSpec {
  project: Project;
  store: ObjectStore;
  settings: Settings;
  policies: readonly RetentionPolicy[];
  dryRun: boolean;
}

export interface SweptSession {
  id: string;
  name: string;
  reason?: string;
}

export interface ProjectReport {
  project: string;
  /** Archived, with their file snapshots released. */
  expired: SweptSession[];
  /** Deleted earlier by the user; their logs go now. */
  removed: SweptSession[];
  /** They would have gone, but their folders hold unmerged work. */
  unmerged: (SweptSession & { folder: string })[];
  removedFolders: string[];
  /** What the snapshots of the sessions that stay take up. */
  keptBytes: number;
  freedBytes: number;
  /** Another Timeloom has the project open, so some of the space is freed by a later sweep. */
  deferred: boolean;
}

export async function sweepProject(spec: SweepSpec): Promise<ProjectReport> {
  const sweep = new ProjectSweep(spec);
  const { freed, deferred } = await spec.store.sweep(() => sweep.run(), { dryRun: spec.dryRun });
  return { ...sweep.report, freedBytes: sweep.report.freedBytes + freed, deferred };
}

function isProtected({ open, summary: { meta } }: Holding): boolean {
  return open || (meta.pinned === true && !meta.deleted);
}

function named({ summary: { id, name } }: Holding): SweptSession {
  return { id, name };
}

/** Decides what goes, changes the logs, and then says which objects are still needed. */
class ProjectSweep {
  readonly report: ProjectReport;
  readonly #spec: SweepSpec;
  readonly #holdings = new Map<string, Holding>();
  readonly #bytes = new Map<string, number>();
  /** By id, with the reason. Any step may still take a session off this list. */
  #dropped = new Map<string, string>();

  constructor(spec: SweepSpec) {
    this.#spec = spec;
    const lists = { expired: [], removed: [], unmerged: [], removedFolders: [] };
    this.report = { project: spec.project.root, ...lists, keptBytes: 0, freedBytes: 0, deferred: false };
  }

  async run(): Promise<Needed> {
    const holdings = await readHoldings(this.#spec.project, this.#spec.store);
    holdings.sort(
      (a, b) => Number(isProtected(b)) - Number(isProtected(a)) || b.summary.updatedAt - a.summary.updatedAt,
    );
    for (const holding of holdings) this.#holdings.set(holding.summary.id, holding);
    await this.#vote(holdings);
    for (const folder of new Set(holdings.flatMap(({ branch }) => (branch?.exists ? [branch.folder] : [])))) {
      await this.#sweepFolder(folder);
    }
    this.#keepSubagents();
    for (const holding of this.#going()) if (!holding.summary.meta.deleted) await this.#expire(holding);
    await this.#removeLogs();
    return this.#needed();
  }

  async #vote(holdings: Holding[]): Promise<void> {
    const { project, store, settings, policies } = this.#spec;
    const listed = holdings.filter((holding) => !holding.summary.meta.deleted || holding.open);
    const [, ...weights] = await store.weigh([this.#lasting(), ...listed.map(({ snapshots }) => snapshots)]);
    const sessions = listed.map((holding, index) => {
      const { id, name, updatedAt: lastUsed, meta } = holding.summary;
      const bytes = weights[index] ?? 0;
      this.#bytes.set(id, bytes);
      return { id, name, lastUsed, bytes, archived: meta.archived === true, protected: isProtected(holding) };
    });
    const limits = { days: settings.cleanupPeriodDays, maxSizeMb: settings.retention.maxSizeMb };
    this.#dropped = await tally(policies, { now: Date.now(), project: project.root, sessions, limits });
    for (const { summary, open } of holdings) if (summary.meta.deleted && !open) this.#dropped.set(summary.id, "");
  }

  #going(): Holding[] {
    return [...this.#holdings.values()].filter(({ summary }) => this.#dropped.has(summary.id));
  }

  #keepSubagents(): void {
    const hasLivingParent = ({ summary: { kind, parent, meta } }: Holding): boolean =>
      kind === "subagent" &&
      !meta.deleted &&
      parent !== null &&
      this.#holdings.has(parent) &&
      !this.#dropped.has(parent);
    for (
      let kept = this.#going().filter(hasLivingParent);
      kept.length > 0;
      kept = this.#going().filter(hasLivingParent)
    ) {
      for (const { summary } of kept) this.#dropped.delete(summary.id);
    }
  }

  /** A folder goes with the last session that works in it, and only if nothing in it would be lost. */
  async #sweepFolder(folder: string): Promise<void> {
    const { project, store, settings, dryRun } = this.#spec;
    const all = [...this.#holdings.values()];
    const users = all.filter(({ branch }) => branch?.folder === folder);
    if (users.some(({ summary }) => !this.#dropped.has(summary.id))) return;
    const safe = [...users.flatMap(({ branch }) => branch?.made ?? []), ...all.flatMap(({ merged }) => merged)];
    const rules = { exclude: settings.checkpoints.exclude, maxFileBytes: settings.checkpoints.maxFileMb * MB };
    const done = await this.#whileClosed(users, async (sessions) => {
      const snapshot = await disposableSnapshot({ store, dataDir: project.dataDir, rules, folder, safe });
      if (!snapshot) {
        const owners = users.filter(({ summary }) => summary.kind !== "subagent");
        this.report.unmerged.push(...owners.map((owner) => ({ ...named(owner), folder })));
        return false;
      }
      this.report.freedBytes += await folderBytes(folder);
      this.report.removedFolders.push(folder);
      for (const session of sessions) bookmark(session, snapshot);
      if (!dryRun) await removeBranchFolder(store, project.dataDir, folder);
      for (const { branch } of users) if (branch) Object.assign(branch, { exists: false, last: snapshot.root });
      return true;
    });
    if (!done) for (const { summary } of users) this.#dropped.delete(summary.id);
  }

  async #expire(holding: Holding): Promise<void> {
    const { id, meta } = holding.summary;
    // Whatever an earlier sweep archived has nothing more to release.
    if (meta.archived && !this.#bytes.get(id)) return;
    const done = await this.#whileClosed([holding], ([session]) => {
      if (!meta.archived) session?.setMeta({ archived: true });
      return true;
    });
    if (done) this.report.expired.push({ ...named(holding), reason: this.#dropped.get(id) });
    else this.#dropped.delete(id);
  }

  /** Branches go before the logs that they start from, so that a crash never leaves one without its ancestors. */
  async #removeLogs(): Promise<void> {
    for (let count = -1; count !== this.#holdings.size;) {
      count = this.#holdings.size;
      const inherited = new Set(Array.from(this.#holdings.values(), ({ inheritsFrom }) => inheritsFrom));
      for (const holding of this.#going()) {
        const { id, meta, bytes } = holding.summary;
        if (!meta.deleted || inherited.has(id)) continue;
        const done = await this.#whileClosed([holding], ([session]) => {
          session?.remove();
          return true;
        });
        if (!done) continue;
        this.#holdings.delete(id);
        this.report.removed.push(named(holding));
        this.report.freedBytes += bytes;
      }
    }
  }

  /** What outlives expiry: conversations, and the last snapshot of a removed folder, from which it is rebuilt. */
  #lasting(): { roots: Set<Hash>; blobs: Set<Hash> } {
    const [roots, blobs] = [new Set<Hash>(), new Set<Hash>()];
    for (const { summary, conversation, branch } of this.#holdings.values()) {
      for (const hash of conversation) blobs.add(hash);
      if (branch?.last && !branch.exists && !summary.meta.deleted) roots.add(branch.last);
    }
    return { roots, blobs };
  }

  #needed(): Needed {
    const { roots, blobs } = this.#lasting();
    for (const { summary, snapshots } of this.#holdings.values()) {
      if (this.#dropped.has(summary.id)) continue;
      for (const hash of snapshots.roots) roots.add(hash);
      for (const hash of snapshots.blobs) blobs.add(hash);
      this.report.keptBytes += this.#bytes.get(summary.id) ?? 0;
    }
    return { roots, blobs };
  }

  /** Runs `work` as the sessions' writer, unless one was opened or used since it was read. A dry run gets none. */
  async #whileClosed(holdings: Holding[], work: (sessions: Session[]) => Promise<boolean> | boolean): Promise<boolean> {
    const sessions: Session[] = [];
    try {
      for (const { summary, log } of this.#spec.dryRun ? [] : holdings) {
        if (statSync(log, { throwIfNoEntry: false })?.size !== summary.bytes) return false;
        sessions.push(Session.open(sessionsDir(this.#spec.project), summary.id));
      }
      const done = await work(sessions);
      for (const { summary, log } of holdings)
        summary.bytes = statSync(log, { throwIfNoEntry: false })?.size ?? summary.bytes;
      return done;
    } catch (error) {
      if (error instanceof SessionBusyError) return false;
      throw error;
    } finally {
      for (const session of sessions) session.close();
    }
  }
}

/** The record from which the session's folder is rebuilt. */
function bookmark(session: Session, { root, gitHead: git }: Snapshot): void {
  session.append({ type: "bookmark", id: newNodeId(session.nodes), at: Date.now(), node: session.head, root, git });
  session.sync();
}
