import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../core/errors.ts";
import { formatAge } from "../../core/format.ts";
import { t } from "../../core/i18n.ts";
import { SessionCatalogue } from "../../core/session/catalogue.ts";
import type { SessionSummary } from "../../core/session/listing.ts";
import { listProjects, openProject, type Project, relinkProject } from "../../core/session/project.ts";
import type { Cli, DefineCommand } from "../context.ts";

interface Options {
  all?: boolean;
  search?: string;
  relink?: string;
  json?: boolean;
}

const define: DefineCommand = (command, cli) => {
  command
    .description(t("list sessions, newest first", "列出会话，最近的在前"))
    .option(
      "--all",
      t("add other projects, and headless and archived sessions", "包括其他项目、无界面会话和已归档会话"),
    )
    .option("--search <text>", t("only those whose name or text holds this", "只列出名称或内容包含该文字的会话"))
    .option(
      "--relink <old folder>",
      t("this folder is where that one was moved to", "把已移动的旧文件夹的会话关联到当前文件夹"),
    )
    .option("--json", t("print JSON", "输出 JSON"))
    .action(async ({ all = false, search, relink, json }: Options) => {
      const project = relink === undefined ? openProject(cli.home, cli.cwd) : relinkHere(cli, resolve(cli.cwd, relink));
      const catalogue = new SessionCatalogue(cli.home, project);
      const excerpts = new Map<string, string>();
      if (search) for await (const { id, excerpt } of catalogue.search(search, cli.signal)) excerpts.set(id, excerpt);
      const sessions = catalogue
        .list(all)
        .filter(({ kind, meta }) => all || (kind === "interactive" && !meta.archived))
        .filter(({ id, name }) => !search || excerpts.has(id) || name.toLowerCase().includes(search.toLowerCase()));
      for (const problem of catalogue.problems) cli.warn(problem);
      if (json)
        return cli.printJson(sessions.map((session) => ({ ...asJson(session), excerpt: excerpts.get(session.id) })));
      const lines = sessions.flatMap(({ id, updatedAt, name, workspace }) => [
        [id, formatAge(updatedAt), name, all && workspace].filter(Boolean).join("  "),
        ...(excerpts.has(id) ? [`    ${excerpts.get(id)}`] : []),
      ]);
      if (lines.length > 0) cli.print(lines.join("\n"));
      else if (all) cli.warn(t("No sessions.", "没有会话。"));
      else
        cli.warn(
          t(
            "No sessions here. --all adds headless ones and other projects.",
            "这里没有会话。--all 可包括无界面会话和其他项目。",
          ),
        );
    });
};
export default define;

function relinkHere({ home, cwd }: Cli, old: string): Project {
  const project = listProjects(home).find(({ root }) => root === old);
  if (project && !existsSync(old)) return relinkProject(home, project, cwd);
  throw new UserError(
    project
      ? t(`${old} still exists.`, `${old} 仍然存在。`)
      : t(`No project was at ${old}.`, `${old} 没有对应的项目。`),
    t("`timeloom sessions --all` shows each session's folder.", "`timeloom sessions --all` 会显示每个会话的文件夹。"),
  );
}

function asJson({
  id,
  name,
  parent,
  workspace,
  kind,
  meta,
  createdAt,
  updatedAt,
  prompts,
  cost,
}: SessionSummary): object {
  const { pinned = false, archived = false, pullRequests = [] } = meta;
  const times = { createdAt: new Date(createdAt), updatedAt: new Date(updatedAt) };
  return { id, name, parent, workspace, kind, ...times, prompts, cost, pinned, archived, pullRequests };
}
