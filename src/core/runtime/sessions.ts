import { existsSync } from "node:fs";
import { Runner, type SubagentRole } from "../agent/runner.ts";
import { UserError } from "../errors.ts";
import type { OpenReason } from "../hooks/catalogue.ts";
import { t } from "../i18n.ts";
import type { Sessions } from "../plugins/scope.ts";
import { SessionCatalogue } from "../session/catalogue.ts";
import type { SessionSummary } from "../session/listing.ts";
import { currentFolder, type Project, sessionsDir } from "../session/project.ts";
import type { SessionMeta } from "../session/records.ts";
import { Session } from "../session/session.ts";
import { Signal } from "../signal.ts";
import type { BranchFolder } from "../workspace/branch-folder.ts";
import type { Runtime } from "./runtime.ts";

/** Opens a project's sessions, at most once each. Those of other projects get a runtime of their own. */
export class SessionRegistry implements Sessions {
  readonly changed = new Signal();
  readonly catalogue: SessionCatalogue;
  readonly #runtime: Runtime;
  readonly #runners = new Map<string, Runner>();
  readonly #opening = new Map<string, Promise<Runner>>();
  readonly #others = new Map<string, Promise<Runtime>>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.catalogue = new SessionCatalogue(runtime.home, runtime.project);
  }

  get opened(): Runner[] {
    return [...this.#runners.values()];
  }

  list({ all = false, quick = false } = {}): SessionSummary[] {
    return this.catalogue.list(
      all,
      this.opened.map(({ session }) => session),
      quick,
    );
  }

  find(reference: string): SessionSummary[] {
    return this.catalogue.find(reference);
  }

  search(text: string, signal?: AbortSignal): AsyncIterable<{ id: string; excerpt: string }> {
    return this.catalogue.search(text, signal);
  }

  read(id: string): Session {
    return this.#runners.get(id)?.session ?? this.catalogue.read(id);
  }

  async open(id: string, { readOnly = false } = {}): Promise<Runner> {
    const open = this.#runners.get(id);
    if (open && (readOnly || !open.session.readOnly)) return open;
    return this.#opening.getOrInsertComputed(id, () =>
      this.#open(id, readOnly).finally(() => this.#opening.delete(id)),
    );
  }

  create({ id, workspace, meta }: Parameters<Sessions["create"]>[0] = {}): Promise<Runner> {
    const { project, interactive, options } = this.#runtime;
    const kind = interactive ? "interactive" : "headless";
    const session = Session.create(sessionsDir(project), { id, kind, workspace: workspace ?? options.folder });
    if (meta) session.setMeta(meta);
    return this.adopt(session, meta?.previous ? "clear" : "startup");
  }

  update(id: string, meta: SessionMeta): void {
    const open = this.#runners.get(id)?.session;
    const session = open && !open.readOnly ? open : Session.open(sessionsDir(this.catalogue.projectOf(id)), id);
    try {
      session.setMeta(meta);
    } finally {
      if (session !== open) session.close();
    }
    this.changed.emit();
  }

  /** Gives a session its runner. If that fails, the session is closed. */
  async adopt(
    session: Session,
    reason: OpenReason,
    { role, folder }: { role?: SubagentRole; folder?: BranchFolder } = {},
  ): Promise<Runner> {
    const { hooks, settings } = this.#runtime;
    try {
      const { exclude, maxFileMb } = settings.current.checkpoints;
      const given = { exclude, maxFileBytes: maxFileMb * 2 ** 20 };
      const rules = await hooks.snapshotRules.call(given, { folder: session.workspace });
      const runner = new Runner(this.#runtime, session, rules, role);
      if (!role) await runner.timeline.start(folder);
      this.#enrol(runner);
      if (!session.readOnly) runner.opened = hooks.sessionOpen.call({ reason }, runner);
      return runner;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  /** The last step of closing a runner. */
  release(runner: Runner): void {
    const { session } = runner;
    const written = session.saved && !session.readOnly;
    session.close();
    this.#dismiss(runner);
    if (written) this.catalogue.remember(session);
  }

  async close(): Promise<void> {
    await Promise.all(this.opened.map((runner) => runner.close()));
    await Promise.all([...this.#others.values()].map(async (other) => (await other).close()));
  }

  /** Where the screen looks for sessions: in the launch's registry. */
  get #launch(): SessionRegistry | undefined {
    return this.#runtime.launch?.sessions;
  }

  #enrol(runner: Runner): void {
    this.#runners.set(runner.id, runner);
    runner.changed.subscribe(() => this.changed.emit());
    if (this.#launch) this.#launch.#enrol(runner);
    this.changed.emit();
  }

  #dismiss(runner: Runner): void {
    if (this.#runners.get(runner.id) === runner) this.#runners.delete(runner.id);
    if (this.#launch) this.#launch.#dismiss(runner);
    this.changed.emit();
  }

  async #open(id: string, readOnly: boolean): Promise<Runner> {
    const project = this.catalogue.projectOf(id);
    if (project.id !== this.#runtime.project.id) {
      return (this.#launch ?? (await this.#runtimeOf(project)).sessions).open(id, { readOnly });
    }
    if (!existsSync(project.root)) throw folderGone(project);
    const session = Session.open(sessionsDir(project), id, { readOnly });
    const workspace = currentFolder(project, session.workspace);
    if (readOnly) session.meta = { ...session.meta, workspace };
    else if (workspace !== session.workspace) session.setMeta({ workspace });
    const { damagedLines: count } = session;
    if (count > 0) {
      const passed = t(
        `Damaged lines were passed over in ${session.file}: ${count}.`,
        `已跳过 ${session.file} 中损坏的 ${count} 行。`,
      );
      this.#runtime.notify(passed, "warning");
    }
    return this.adopt(session, "resume");
  }

  #runtimeOf(project: Project): Promise<Runtime> {
    if (!existsSync(project.root)) throw folderGone(project);
    const other = this.#others.getOrInsertComputed(project.id, () => this.#runtime.openOther(project));
    return other.catch((error: unknown) => {
      this.#others.delete(project.id);
      throw error;
    });
  }
}

function folderGone({ root }: Project): UserError {
  const relink = `timeloom sessions --relink ${JSON.stringify(root)}`;
  return new UserError(
    t(`This session's folder, ${root}, no longer exists.`, `该会话所在的文件夹 ${root} 已不存在。`),
    t(`If it was moved, run this in its new place: ${relink}`, `如果它被移动了，请在新位置运行：${relink}`),
  );
}
