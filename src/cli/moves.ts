import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Runner } from "../core/agent/runner.ts";
import { unlessMissing } from "../core/errors.ts";
import { t } from "../core/i18n.ts";
import { SessionBusyError } from "../core/session/log-file.ts";
import { trackedPath } from "../core/snapshot/paths.ts";
import { moveProblems, moveSummary } from "../core/timeline/describe.ts";
import type { Plan, Resolution } from "../core/timeline/types.ts";
import type { Cli } from "./context.ts";

// What the subcommands on a session's timeline share.

export interface SessionFlags {
  session?: string;
  json?: boolean;
}

export interface MoveFlags extends SessionFlags {
  dryRun?: boolean;
  conflicts: Resolution;
  path?: string[];
}

export function addSessionFlags(command: Command): Command {
  return command
    .option("--session <id|name>", t("the session; by default the newest here", "会话，默认为此处最新的一个"))
    .option("--json", t("print JSON", "输出 JSON"));
}

export function addMoveFlags(command: Command): Command {
  const conflicts = new Option("--conflicts <choice>", t("what to do with conflicting files", "如何处理有冲突的文件"));
  return addSessionFlags(command)
    .option("--dry-run", t("show what would change, and change nothing", "只显示将发生的改动，不实际执行"))
    .addOption(conflicts.choices(["keep", "overwrite", "markers"]).default("keep"));
}

export function pathOption(): Option {
  const description = t("only this file or folder; may be repeated", "仅限此文件或文件夹，可重复指定");
  return new Option("--path <path>", description).argParser((path, paths: string[] = []) => [...paths, path]);
}

/** Paths count from the current folder if that lies in the session's, and otherwise from the session's. */
export function chosenPaths({ cwd }: Cli, runner: Runner, paths: string[] | undefined): string[] | undefined {
  const base = trackedPath(runner.workspace, cwd).startsWith("/") ? runner.workspace : cwd;
  return paths?.map((path) => {
    const full = runner.resolve(resolve(base, path));
    return join(unlessMissing(() => realpathSync(dirname(full))) ?? dirname(full), basename(full));
  });
}

/** Opens a session to read, even while it is in use. What a crash left unfinished in it is mended first. */
export function viewSession(
  cli: Cli,
  { session }: SessionFlags,
  work: (runner: Runner) => Promise<void>,
): Promise<void> {
  return cli.withSession({ session, readOnly: true }, async (view) => {
    if (!view.timeline.unfinished) return work(view);
    const runner = await view.sessions.open(view.id).catch((error: unknown) => {
      if (error instanceof SessionBusyError) return view;
      throw error;
    });
    await runner.timeline.flush();
    return work(runner);
  });
}

/** Opens the session that a move is for. */
export function moveSession(cli: Cli, flags: MoveFlags, work: (runner: Runner) => Promise<void>): Promise<void> {
  return flags.dryRun ? viewSession(cli, flags, work) : cli.withSession({ session: flags.session }, work);
}

/** Applies a plan, or with `--dry-run` only describes it, and sets the exit status. */
export async function runMove(cli: Cli, { id, timeline }: Runner, plan: Plan, flags: MoveFlags): Promise<void> {
  const { conflicts, dryRun = false } = flags;
  const result = await (dryRun ? timeline.dryRun(plan, { conflicts }) : timeline.apply(plan, { conflicts }));
  const { kind, written, deleted, failed, warnings, conversation, draft } = result;
  if (!dryRun) cli.status = failed.length > 0 ? 1 : result.conflicts.length > 0 ? 3 : 0;
  if (flags.json) {
    return cli.printJson({
      session: id,
      kind,
      dryRun,
      written,
      deleted,
      conflicts: result.conflicts.map(({ path }) => path),
      marked: result.conflicts.filter(({ markers }) => markers).map(({ path }) => path),
      failed,
      warnings,
      conversation,
      prompt: draft ?? null,
    });
  }
  cli.print(
    [
      dryRun
        ? t("Dry run; nothing was changed. It would do this:", "试运行，未作任何改动。将执行以下操作：")
        : moveSummary(result),
      ...written.map((path) => t(`  write   ${path}`, `  写入  ${path}`)),
      ...deleted.map((path) => t(`  delete  ${path}`, `  删除  ${path}`)),
      ...(dryRun && conversation ? [t("  restore the conversation", "  恢复对话")] : []),
      ...moveProblems(result),
    ].join("\n"),
  );
}
