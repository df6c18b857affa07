import { t } from "../../core/i18n.ts";
import type { DefineCommand } from "../context.ts";
import { addMoveFlags, type MoveFlags, moveSession, runMove } from "../moves.ts";

const redo: DefineCommand = (command, cli) => {
  addMoveFlags(command)
    .description(t("take back the newest rewind or undo", "重做：取消最近一次回退或撤销"))
    .action((flags: MoveFlags) =>
      moveSession(cli, flags, async (runner) => runMove(cli, runner, await runner.timeline.planRedo(), flags)),
    );
};

export default redo;
