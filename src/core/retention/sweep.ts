import { existsSync } from "node:fs";
import { openSettings, type SettingsStore } from "../config/store.ts";
import { describeError, UserError } from "../errors.ts";
import type { Hooks } from "../hooks/catalogue.ts";
import { t } from "../i18n.ts";
import { type PluginLoader, pluginSources } from "../plugins/loader.ts";
import { listProjects, type Project, sessionsDir } from "../session/project.ts";
import { ObjectStore, storeDir } from "../snapshot/store.ts";
import { SharedThread } from "../snapshot/thread.ts";
import { dueAt, putOff } from "./due.ts";
import { notedRules, ownRules } from "./own-rules.ts";
import { type ProjectReport, type SweepSpec, sweepProject } from "./project-sweep.ts";
import type { RetentionPolicy } from "./types.ts";

/** The part of a runtime that sweeping needs. */
export interface SweepHost {
  readonly home: string;
  readonly project: Project;
  readonly store: ObjectStore;
  readonly settings: SettingsStore;
  readonly plugins: Pick<PluginLoader, "settled" | "list" | "missing">;
  readonly hooks: Pick<Hooks, "retentionPolicies">;
}

type Run = Pick<SweepSpec, "policies" | "dryRun">;

export interface SweepReport {
  projects: ProjectReport[];
  failures: { project: string; message: string }[];
}

/**
 * Sweeps this project and then the others, each by its own settings. A failure in one leaves that one as it is. Those
 * that have waited longest come first, so that all get their turn even if every sweep is cut short.
 */
export async function sweepAll(
  host: SweepHost,
  { dryRun, onlyDue = false }: { dryRun: boolean; onlyDue?: boolean },
): Promise<SweepReport> {
  const run = { policies: await allPolicies(host), dryRun };
  const report: SweepReport = { projects: [], failures: [] };
  // The policies at hand are the right ones for another project only if neither has plugins of its own.
  const others = (ownRules(host.settings, host.plugins.list()).plugins ? [] : listProjects(host.home))
    .map((project) => ({ project, due: dueAt(project) }))
    .filter(({ project, due }) => project.id !== host.project.id && !(onlyDue && Date.now() < due))
    .sort((a, b) => a.due - b.due);
  using thread = new SharedThread();
  for (const { project } of [host, ...others]) {
    if (host.store.closed.aborted) break;
    try {
      const swept = await (project === host.project ? sweepOwn(host, run) : sweepOther(host, project, thread, run));
      if (!swept) continue;
      report.projects.push(swept);
      if (!dryRun) putOff(project, swept);
    } catch (error) {
      report.failures.push({ project: project.root, message: describeError(error) });
    }
  }
  return report;
}

/** A plugin that is not running might have voted to keep. */
async function allPolicies({ plugins, hooks }: SweepHost): Promise<readonly RetentionPolicy[]> {
  await plugins.settled;
  const names = [...plugins.missing(), ...hooks.retentionPolicies.failedPlugins].join(", ");
  if (!names) return hooks.retentionPolicies.items;
  throw new UserError(
    t(
      `Nothing was swept, since a plugin that is not running might keep some sessions: ${names}`,
      `未清理任何内容：未运行的插件可能需要保留某些会话：${names}`,
    ),
    t(
      "Fix it, trust it, or use `timeloom plugin disable`.",
      "请修复或信任该插件，或用 `timeloom plugin disable` 停用。",
    ),
  );
}

function sweepOwn({ project, store, settings }: SweepHost, run: Run): Promise<ProjectReport> {
  return sweepProject({ project, store, settings: settings.current, ...run });
}

async function sweepOther(
  host: SweepHost,
  project: Project,
  thread: SharedThread,
  run: Run,
): Promise<ProjectReport | undefined> {
  const { home } = host;
  if (!existsSync(sessionsDir(project)) && !existsSync(storeDir(project.dataDir))) return undefined;
  const there = openSettings({ home, project, env: {} });
  const noted = notedRules(project);
  if (noted.plugins || ownRules(there, pluginSources({ home, root: project.root })).plugins) return undefined;
  const { current } = there;
  const settings = {
    ...current,
    cleanupPeriodDays: Math.max(current.cleanupPeriodDays, noted.days),
    retention: { maxSizeMb: Math.max(current.retention.maxSizeMb, noted.maxSizeMb) },
  };
  const store = new ObjectStore(storeDir(project.dataDir), { home, thread });
  const closing: Promise<void>[] = [];
  const close = (): void => void closing.push(store.close());
  host.store.closed.addEventListener("abort", close);
  try {
    return await sweepProject({ project, store, settings, ...run });
  } finally {
    host.store.closed.removeEventListener("abort", close);
    await (closing[0] ?? store.close());
  }
}
