import { Argument, type Command } from "commander";
import { t } from "../../core/i18n.ts";
import { completionScript, SHELLS, type Shell } from "../completion-scripts.ts";
import type { Cli } from "../context.ts";

const USES = `
  bash  source <(timeloom completions bash)
  zsh   source <(timeloom completions zsh)
  fish  timeloom completions fish | source`;

export default function completions(command: Command, cli: Cli): void {
  command
    .description(t("print a shell's completion script", "输出 shell 补全脚本"))
    .addArgument(new Argument("<shell>").choices(SHELLS))
    .addHelpText("after", `\n${t("In the shell's start-up file:", "写入 shell 的启动文件：")}${USES}`)
    .action(async (shell: Shell) => cli.print(completionScript(shell, await cli.program())));
}
