import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../config/schema.ts";
import { openSettings } from "../config/store.ts";
import { describeError } from "../errors.ts";
import { listProjects, type Project, sessionsDir } from "../session/project.ts";
import { ObjectStore, storeDir } from "../snapshot/store.ts";
import { type ProjectReport, sweepProject } from "./project-sweep.ts";
import type { RetentionPolicy } from "./types.ts";

/** The part of a runtime that sweeping needs. */
export interface SweepHost {
  readonly home: string;
  readonly project: Project;
  readonly store: ObjectStore;
  readonly settings: { readonly current: Settings };
  readonly hooks: { readonly retentionPolicies: { readonly items: readonly RetentionPolicy[] } };
}

export interface SweepReport {
  projects: ProjectReport[];
  failures: { project: string; message: string }[];
}

/** Sweeps this project and then the others, each by its own settings. A failure in one leaves that one as it is. */
export async function sweepAll(host: SweepHost, { dryRun }: { dryRun: boolean }): Promise<SweepReport> {
  const report: SweepReport = { projects: [], failures: [] };
  const others = listProjects(host.home).filter(({ id }) => id !== host.project.id);
  for (const project of [host.project, ...others]) {
    if (host.store.closed.aborted) break;
    try {
      const swept = await (project === host.project ? sweepOwn(host, dryRun) : sweepOther(host, project, dryRun));
      if (swept) report.projects.push(swept);
    } catch (error) {
      report.failures.push({ project: project.root, message: describeError(error) });
    }
  }
  return report;
}

function sweepOwn({ project, store, settings, hooks }: SweepHost, dryRun: boolean): Promise<ProjectReport> {
  return sweepProject({ project, store, settings: settings.current, policies: hooks.retentionPolicies.items, dryRun });
}

async function sweepOther(host: SweepHost, project: Project, dryRun: boolean): Promise<ProjectReport | undefined> {
  const { home, hooks } = host;
  if (!existsSync(sessionsDir(project)) && !existsSync(storeDir(project.dataDir))) return undefined;
  const settings = openSettings({ home, project, env: {} }).current;
  // The policies at hand are the right ones for another project only if it loads the same plugins.
  const ownPlugins = [project, host.project].some(({ root }) => {
    const folder = join(root, ".timeloom");
    return folder !== home && existsSync(join(folder, "plugins"));
  });
  if (ownPlugins || JSON.stringify(settings.plugins) !== JSON.stringify(host.settings.current.plugins))
    return undefined;
  const store = new ObjectStore(storeDir(project.dataDir), { home });
  const closing: Promise<void>[] = [];
  const close = (): void => void closing.push(store.close());
  host.store.closed.addEventListener("abort", close);
  try {
    return await sweepProject({ project, store, settings, policies: hooks.retentionPolicies.items, dryRun });
  } finally {
    host.store.closed.removeEventListener("abort", close);
    await (closing[0] ?? store.close());
  }
}
