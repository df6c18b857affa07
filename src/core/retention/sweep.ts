import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../config/schema.ts";
import { openSettings } from "../config/store.ts";
import { describeError, UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import type { PluginLoader } from "../plugins/loader.ts";
import { listProjects, type Project, sessionsDir } from "../session/project.ts";
import { ObjectStore, storeDir } from "../snapshot/store.ts";
import { type ProjectReport, type SweepSpec, sweepProject } from "./project-sweep.ts";
import type { RetentionPolicy } from "./types.ts";

/** The part of a runtime that sweeping needs. */
export interface SweepHost {
  readonly home: string;
  readonly project: Project;
  readonly store: ObjectStore;
  readonly settings: { readonly current: Settings };
  readonly plugins: Pick<PluginLoader, "settled" | "list" | "missing">;
  readonly hooks: { readonly retentionPolicies: { readonly items: readonly RetentionPolicy[] } };
}

type Run = Pick<SweepSpec, "policies" | "dryRun">;

export interface SweepReport {
  projects: ProjectReport[];
  failures: { project: string; message: string }[];
}

/** Sweeps this project and then the others, each by its own settings. A failure in one leaves that one as it is. */
export async function sweepAll(host: SweepHost, { dryRun }: { dryRun: boolean }): Promise<SweepReport> {
  const run = { policies: await allPolicies(host), dryRun };
  const report: SweepReport = { projects: [], failures: [] };
  const others = listProjects(host.home).filter(({ id }) => id !== host.project.id);
  for (const project of [host.project, ...others]) {
    if (host.store.closed.aborted) break;
    try {
      const swept = await (project === host.project ? sweepOwn(host, run) : sweepOther(host, project, run));
      if (swept) report.projects.push(swept);
    } catch (error) {
      report.failures.push({ project: project.root, message: describeError(error) });
    }
  }
  return report;
}

/** A plugin that is not running might have voted to keep. */
async function allPolicies({ plugins, hooks }: SweepHost): Promise<readonly RetentionPolicy[]> {
  await plugins.settled;
  const names = plugins.missing().join(", ");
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

async function sweepOther(host: SweepHost, project: Project, run: Run): Promise<ProjectReport | undefined> {
  const { home } = host;
  if (!existsSync(sessionsDir(project)) && !existsSync(storeDir(project.dataDir))) return undefined;
  const settings = openSettings({ home, project, env: {} }).current;
  // The policies at hand are the right ones for another project only if it loads the same plugins.
  const ownPlugins = [project, host.project].some(({ root }) => {
    const folder = join(root, ".timeloom");
    return folder !== home && existsSync(join(folder, "plugins"));
  });
  const byFlag = host.plugins.list().some(({ origin }) => origin === "flag");
  if (ownPlugins || byFlag || JSON.stringify(settings.plugins) !== JSON.stringify(host.settings.current.plugins))
    return undefined;
  const store = new ObjectStore(storeDir(project.dataDir), { home });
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
