import { UserError } from "../../core/errors.ts";
import { t } from "../../core/i18n.ts";
import type { Runtime } from "../../core/runtime/runtime.ts";
import type { Session } from "../../core/session/session.ts";
import type { DefineCommand } from "../context.ts";
import { addMoveFlags, chosenPaths, type MoveFlags, pathOption, runMove } from "../moves.ts";

/** The branch is often the newest session itself, so the receiver is the newest other one that works in this folder. */
function newestReceiver({ sessions, options }: Runtime, source: Session): string {
  const here = sessions
    .list()
    .find(({ id, kind, workspace }) => id !== source.id && kind !== "subagent" && workspace === options.folder);
  const id = here?.id ?? source.header.parent?.session;
  if (id !== undefined) return id;
  throw new UserError(
    t("There is no other session here to merge into.", "此处没有可接收合并的其他会话。"),
    t("Start one in this folder, or name one with --session.", "请在此文件夹中新建会话，或用 --session 指定。"),
  );
}

const merge: DefineCommand = (command, cli) => {
  addMoveFlags(command)
    .description(t("merge a branch's files into this session's folder", "将某个分支的文件合并到当前会话的文件夹"))
    .argument("<session>", t("the branch's id or name", "分支的 ID 或名称"))
    .addOption(pathOption())
    .action((branch: string, flags: MoveFlags) =>
      cli.withRuntime(async (runtime) => {
        const { sessions } = runtime;
        const source = sessions.read(sessions.catalogue.resolve(branch));
        const id = flags.session ? sessions.catalogue.resolve(flags.session) : newestReceiver(runtime, source);
        const runner = await sessions.open(id, { readOnly: flags.dryRun });
        const options = { paths: chosenPaths(cli, runner, flags.path), signal: cli.signal };
        await runMove(cli, runner, await runner.timeline.planMerge(runner.timeline.of(source), options), flags);
      }),
    );
};

export default merge;
