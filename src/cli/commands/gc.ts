import type { Command } from "commander";
import { formatBytes, oneLine } from "../../core/format.ts";
import { t } from "../../core/i18n.ts";
import type { ProjectReport, SweptSession } from "../../core/retention/project-sweep.ts";
import type { Cli } from "../context.ts";

function row(action: string, { id, name, reason }: SweptSession): string {
  return `  ${action}  ${id}  ${oneLine(name, 40)}${reason ? `  (${reason})` : ""}`;
}

function describeProject(report: ProjectReport): string[] {
  const unmerged = (folder: string): string => t(`unmerged work in ${folder}`, `${folder} 中有未合并的改动`);
  const rows = [
    ...report.expired.map((session) => row(t("archive", "归档"), session)),
    ...report.removed.map((session) => row(t("delete ", "删除"), session)),
    ...report.removedFolders.map((folder) => `  ${t("remove ", "移除")}  ${folder}`),
    ...report.unmerged.map((session) => row(t("keep   ", "保留"), { ...session, reason: unmerged(session.folder) })),
  ];
  if (report.deferred) {
    rows.push(
      t(
        "  Another Timeloom has this project open. Its space is freed by a sweep after that one quits.",
        "  另一个 Timeloom 正在使用该项目，待其退出后再清理才能释放空间。",
      ),
    );
  }
  return rows.length > 0 ? [report.project, ...rows] : [];
}

export default function define(command: Command, cli: Cli): void {
  command
    .description(t("release expired snapshots and archive their sessions", "释放过期的快照，并归档对应的会话"))
    .option("--dry-run", t("show what would go, and change nothing", "只显示将要清理的内容，不做改动"))
    .option("--json", t("print JSON", "输出 JSON"))
    .action(async ({ dryRun = false, json }: { dryRun?: boolean; json?: boolean }) => {
      const { sweepAll } = await import("../../core/retention/sweep.ts");
      const { projects, failures } = await cli.withRuntime((runtime) => sweepAll(runtime, { dryRun }));
      const freedBytes = projects.reduce((sum, report) => sum + report.freedBytes, 0);
      const keptBytes = projects.reduce((sum, report) => sum + report.keptBytes, 0);
      for (const { project, message } of failures) cli.warn(`${project}: ${message}`);
      if (failures.length > 0) cli.status = 1;
      if (json) return cli.printJson({ dryRun, freedBytes, keptBytes, projects, failures });
      for (const line of projects.flatMap(describeProject)) cli.print(line);
      const [freed, kept] = [formatBytes(freedBytes), formatBytes(keptBytes)];
      cli.print(
        dryRun
          ? t(`Would free ${freed}, and keep ${kept} of snapshots.`, `将释放 ${freed}，保留 ${kept} 快照。`)
          : t(`Freed ${freed}, and kept ${kept} of snapshots.`, `已释放 ${freed}，保留 ${kept} 快照。`),
      );
    });
}
