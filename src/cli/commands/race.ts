import * as v from "valibot";
import type { Runner } from "../../core/agent/runner.ts";
import { t } from "../../core/i18n.ts";
import type { DefineCommand } from "../context.ts";
import { type AgentFlags, runtimeOptions } from "../flags.ts";
import { addAgentFlags, positiveInteger } from "../options.ts";
import { plainText } from "../plain-text.ts";

interface RaceFlags extends AgentFlags {
  attempts?: number;
  check?: string;
  models?: string;
  session?: string;
  json?: boolean;
}

const Scores = v.looseObject({ winner: v.nullable(v.string()) });

function quoted(name: string, value: string | undefined): string {
  return value === undefined ? "" : `--${name} "${value.replace(/["\\]/g, "\\$&")}"`;
}

/** The race itself is the plugin's /race. */
const race: DefineCommand = (command, cli) => {
  command
    .description(t("try a prompt several times, each in a branch", "在多个分支中分别尝试同一提示词"))
    .argument("<prompt...>")
    .option("-n, --attempts <n>", t("how many attempts; 2 by default", "尝试次数，默认为 2"), positiveInteger)
    .option(
      "--check <command>",
      t("run in each attempt's folder; 0 passes", "在每次尝试的文件夹中运行，退出码 0 即通过"),
    )
    .option("--models <a,b>", t("models, given to the attempts in turn", "依次分配给各次尝试的模型"))
    .option("--session <id|name>", t("fork from this session, not a new one", "从该会话而非新会话创建分支"))
    .option("--json", t("print the scoreboard as JSON", "以 JSON 输出记分板"));
  addAgentFlags(command).action(async (prompt: string[], flags: RaceFlags) => {
    const args = [flags.attempts ?? "", quoted("check", flags.check), quoted("models", flags.models), "--", ...prompt];
    const run = async (origin: Runner): Promise<void> => {
      await origin.opened;
      const board = await origin.command("race", args.join(" "));
      const scores = v.parse(Scores, origin.getState("race"));
      if (flags.json) cli.printJson(scores);
      else cli.print(plainText(board));
      if (scores.winner === null) cli.status = 1;
    };
    await cli.withRuntime(
      async ({ sessions }) => {
        const { session } = flags;
        await run(await (session ? sessions.open(sessions.catalogue.resolve(session)) : sessions.create()));
      },
      runtimeOptions(flags, cli.cwd),
    );
  });
};

export default race;
