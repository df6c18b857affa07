import { t } from "../../core/i18n.ts";
import type { DefineCommand } from "../context.ts";
import { addMoveFlags, type MoveFlags, moveSession, runMove } from "../moves.ts";

const undo: DefineCommand = (command, cli) => {
  addMoveFlags(command)
    .description(t("take back the newest prompt, merge or compaction", "撤销最近一次提示词、合并或压缩"))
    .action((flags: MoveFlags) =>
      moveSession(cli, flags, async (runner) => runMove(cli, runner, await runner.timeline.planUndo(), flags)),
    );
};

export default undo;
