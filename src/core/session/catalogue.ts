import { existsSync } from "node:fs";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { SessionListing, type SessionSummary } from "./listing.ts";
import { logPath, unknownSession } from "./log-file.ts";
import { listProjects, type Project, sessionsDir } from "./project.ts";
import { Session } from "./session.ts";
import type { SessionState } from "./state.ts";

/** The shortest start of an id that names a session. */
const SHORTEST_ID = 4;

/** Finds stored sessions, in one project first and then in all the others. */
export class SessionCatalogue {
  readonly #home: string;
  readonly #project: Project;
  readonly #listings = new Map<string, SessionListing>();

  constructor(home: string, project: Project) {
    this.#home = home;
    this.#project = project;
  }

  /** Why some of the logs that were looked at are not listed. */
  get problems(): string[] {
    return [...this.#listings.values()].flatMap((listing) => [...listing.unreadable.values()]);
  }

  /** This project first. */
  projects(): Project[] {
    return [this.#project, ...listProjects(this.#home).filter(({ id }) => id !== this.#project.id)];
  }

  projectOf(id: string): Project {
    const holds = (project: Project): boolean => existsSync(logPath(sessionsDir(project), id));
    const project = holds(this.#project) ? this.#project : this.projects().find(holds);
    if (!project) throw unknownSession(id);
    return project;
  }

  /** Newest first. */
  list(all: boolean, open: readonly SessionState[] = [], quick = false): SessionSummary[] {
    return (all ? this.projects() : [this.#project])
      .flatMap((project) => this.#listing(project).list(open, quick))
      .filter(({ meta }) => !meta.deleted)
      .sort((a, b) => b.updatedAt - a.updatedAt || b.createdAt - a.createdAt);
  }

  find(reference: string): SessionSummary[] {
    const ways: ((session: SessionSummary) => boolean)[] = [
      ({ id }) => id === reference,
      ({ meta }) => meta.name === reference,
      ({ id }) => reference.length >= SHORTEST_ID && id.startsWith(reference),
      ({ name }) => name !== "" && name === reference,
    ];
    for (const all of [false, true]) {
      const sessions = this.list(all);
      const found = ways.map((matches) => sessions.filter(matches)).find(({ length }) => length > 0);
      if (found) return found;
    }
    return [];
  }

  /** The id of the one session that `reference` means. */
  resolve(reference: string): string {
    const [first, ...others] = this.find(reference);
    const unreadable = [...this.#listings.values()].some((listing) => listing.unreadable.has(reference));
    // Opening a log that could not be listed gives the reason.
    if (!first && unreadable) return reference;
    if (!first) throw unknownSession(reference);
    if (others.length === 0) return first.id;
    throw new UserError(
      t(`"${reference}" can mean ${others.length + 1} sessions.`, `“${reference}”对应 ${others.length + 1} 个会话。`),
      t("Give one of their ids: ", "请使用其中一个 ID：") +
        [first, ...others.slice(0, 9)].map(({ id }) => id).join(", "),
    );
  }

  /** The id of the newest session here. Headless ones count only with `headless`. */
  newest({ headless }: { headless: boolean }): string {
    const session = this.list(false).find(({ kind }) => kind === "interactive" || (headless && kind === "headless"));
    if (session) return session.id;
    throw new UserError(
      t(`There is no session to continue in ${this.#project.root}.`, `${this.#project.root} 中没有可继续的会话。`),
      t(
        "Run `timeloom` to start one, or `timeloom sessions --all` to see headless sessions and those of other folders.",
        "运行 `timeloom` 开始新会话，或用 `timeloom sessions --all` 查看无界面会话和其他文件夹的会话。",
      ),
    );
  }

  /** What `--session` means. */
  resolveOrNewest(reference: string | undefined): string {
    return reference === undefined ? this.newest({ headless: true }) : this.resolve(reference);
  }

  read(id: string): Session {
    return Session.open(sessionsDir(this.projectOf(id)), id, { readOnly: true });
  }

  async *search(text: string, signal?: AbortSignal): AsyncGenerator<{ id: string; excerpt: string }> {
    const { searchLogs } = await import("./search.ts");
    yield* searchLogs(this.projects().map(sessionsDir).filter(existsSync), text, signal);
  }

  remember(state: SessionState): void {
    this.#listing(this.#project).remember(state);
  }

  #listing(project: Project): SessionListing {
    return this.#listings.getOrInsertComputed(project.id, () => new SessionListing(project));
  }
}
