import { Option } from "commander";
import type { Runner } from "../../core/agent/runner.ts";
import { UsageError } from "../../core/errors.ts";
import { formatTokens } from "../../core/format.ts";
import { t } from "../../core/i18n.ts";
import type { Point } from "../../core/timeline/types.ts";
import type { Cli, DefineCommand } from "../context.ts";
import { addMoveFlags, chosenPaths, type MoveFlags, moveSession, pathOption, runMove } from "../moves.ts";

interface RewindFlags extends MoveFlags {
  code?: boolean;
  conversation?: boolean;
  summarize?: "from" | "upto";
  exact?: boolean;
}

async function summarize(cli: Cli, runner: Runner, point: Point, flags: RewindFlags): Promise<void> {
  if (point.kind !== "prompt") {
    throw new UsageError(t("--summarize needs the checkpoint of a prompt.", "--summarize 需要某条提示词的检查点。"));
  }
  const range = flags.summarize === "from" ? { from: point.id } : { upTo: point.id };
  const { tokensBefore, tokensAfter } = await runner.compact({ ...range, strategy: "summary", signal: cli.signal });
  const change = `${formatTokens(tokensBefore)} → ${formatTokens(tokensAfter)}`;
  if (flags.json) cli.printJson({ session: runner.id, kind: "summarize", tokensBefore, tokensAfter });
  else cli.print(t(`Summarized: ${change} tokens.`, `已总结：${change} token。`));
}

const rewind: DefineCommand = (command, cli) => {
  const conversation = new Option("--conversation", t("restore the conversation only", "仅恢复对话"));
  const summary = new Option(
    "--summarize <side>",
    t("summarize from or up to it instead", "改为从该处开始总结，或总结到该处"),
  );
  addMoveFlags(command)
    .description(t("restore code and conversation to a checkpoint", "将代码和对话恢复到某个检查点"))
    .argument("<checkpoint>", t("an id, a prompt's number or a bookmark's label", "ID、提示词序号或书签名称"))
    .option("--code", t("restore the files only", "仅恢复文件"))
    .addOption(conversation.conflicts(["code", "exact", "path"]))
    .addOption(summary.choices(["from", "upto"]).conflicts(["code", "conversation", "exact", "path", "dryRun"]))
    .addOption(pathOption())
    .option("--exact", t("restore the whole snapshot, hand edits included", "恢复完整快照，手动修改也一并回退"))
    .action((checkpoint: string, flags: RewindFlags) =>
      moveSession(cli, flags, async (runner) => {
        const point = runner.timeline.point(checkpoint);
        if (flags.summarize) return summarize(cli, runner, point, flags);
        const restore = flags.code ? "code" : flags.conversation ? "conversation" : "both";
        const paths = chosenPaths(cli, runner, flags.path);
        const plan = await runner.timeline.planRewind(point, {
          restore,
          paths,
          exact: flags.exact,
          signal: cli.signal,
        });
        return runMove(cli, runner, plan, flags);
      }),
    );
};

export default rewind;
