import { buffer } from "node:stream/consumers";
import { t } from "../../core/i18n.ts";
import { inert } from "../../core/inert.ts";
import type { FileChange } from "../../core/snapshot/types.ts";
import { diffSide } from "../../core/timeline/sides.ts";
import type { DefineCommand } from "../context.ts";
import { addSessionFlags, type SessionFlags, viewSession } from "../moves.ts";

function statusOf({ before, after }: FileChange): string {
  if (before.kind === "uncaptured" || after.kind === "uncaptured") return "uncaptured";
  return before.kind === "absent" ? "added" : after.kind === "absent" ? "deleted" : "modified";
}

const diff: DefineCommand = (command, cli) => {
  addSessionFlags(command)
    .description(t("show a unified diff between checkpoints or sessions", "显示检查点或会话之间的统一差异"))
    .argument("<a>", t("a checkpoint or a session", "检查点或会话"))
    .argument("[b]", t("another; by default the files now", "另一个检查点或会话，默认为当前文件"))
    .action((a: string, b: string | undefined, flags: SessionFlags) =>
      viewSession(cli, flags, async (runner) => {
        const { timeline } = runner;
        const changes = await timeline.diff(diffSide(runner, a), b === undefined ? undefined : diffSide(runner, b));
        if (flags.json) {
          const files = (await timeline.measure(changes, Infinity)).map((stat) => {
            const { path, added, removed, binary } = stat;
            return { path, status: statusOf(stat), added, removed, binary };
          });
          return cli.printJson({ files, diff: (await buffer(timeline.patches(changes))).toString() });
        }
        // A pipe gets the exact bytes, so that the patch applies. A terminal must not be driven by them.
        for await (const patch of timeline.patches(changes)) {
          cli.stdout(process.stdout.isTTY ? inert(patch.toString()) : patch);
        }
      }),
    );
};

export default diff;
