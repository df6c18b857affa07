import { type Command, InvalidArgumentError, Option } from "commander";
import { t } from "../core/i18n.ts";
import { EFFORTS } from "../core/model/provider.ts";
import { PERMISSION_MODES } from "../core/permissions/types.ts";
import { isSessionId } from "../core/session/session-id.ts";

// The flags as commander reads them and as the help shows them.

export function positiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError(t("It must be a whole number above 0.", "必须是大于 0 的整数。"));
}

function uuid(text: string): string {
  if (isSessionId(text)) return text.toLowerCase();
  throw new InvalidArgumentError(t("It must be a UUID.", "必须是 UUID。"));
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addAgentFlags(command: Command): Command {
  return command
    .option("--model <model>", t("a model id, or an alias such as sonnet", "模型 ID 或别名（如 sonnet）"))
    .addOption(new Option("--effort <level>", t("how hard the model thinks", "模型的思考强度")).choices(EFFORTS))
    .addOption(
      new Option("--permission-mode <mode>", t("what runs without asking", "哪些操作无需询问")).choices([
        ...PERMISSION_MODES,
        "manual",
      ]),
    )
    .addOption(new Option("--dangerously-skip-permissions").hideHelp())
    .option(
      "--allowedTools <rules...>",
      t("allow these, such as 'Edit,Bash(npm test)'", "允许这些调用，如 'Edit,Bash(npm test)'"),
    )
    .addOption(new Option("--allowed-tools <rules...>").hideHelp())
    .option("--disallowedTools <rules...>", t("refuse these", "拒绝这些调用"))
    .addOption(new Option("--disallowed-tools <rules...>").hideHelp())
    .option(
      "--add-dir <folder>",
      t("count a folder as part of the workspace", "把某个文件夹算作工作区的一部分"),
      repeated,
    )
    .option(
      "--max-turns <n>",
      t("the most model requests for one prompt", "每条提示词最多请求模型的次数"),
      positiveInteger,
    )
    .option("--settings <file-or-json>", t("settings that win over all files", "优先于所有文件的设置"))
    .option("--mcp-config <file-or-json>", t("more MCP servers", "更多 MCP 服务器"), repeated)
    .option("--append-system-prompt <text>", t("add to the system prompt", "追加到系统提示词"))
    .option("--plugin-dir <folder>", t("load a plugin, or a folder of them", "加载一个插件或一个插件文件夹"), repeated)
    .option("--no-plugins", t("load the bundled plugins only", "只加载内置插件"));
}

export function addMainFlags(command: Command): Command {
  const resume = t("resume a session; with no value, pick one", "恢复会话；不带值则打开选择器");
  const fromPr = t("resume the session linked to a pull request", "恢复与某个 Pull Request 关联的会话");
  const format = t("what --print prints", "--print 的输出格式");
  command
    .option("-c, --continue", t("resume the newest session here", "恢复当前文件夹最近的会话"))
    .addOption(new Option("-r, --resume [id|name]", resume).conflicts("continue"))
    .addOption(new Option("--from-pr <number|url>", fromPr).conflicts(["continue", "resume"]))
    .option("--fork-session", t("resume into a new branch", "恢复到一个新分支"))
    .option("-w, --worktree [name]", t("work in a folder of its own", "在独立的文件夹中工作"))
    .option("-n, --name <name>", t("name the session", "为会话命名"))
    .option("--session-id <uuid>", t("the id of the new session", "新会话的 ID"), uuid)
    .option(
      "-p, --print",
      t("run without a screen; standard input joins the prompt", "无界面运行；标准输入会并入提示词"),
    )
    .addOption(new Option("--output-format <format>", format).choices(["text", "json", "stream-json"]))
    .option("--include-partial-messages", t("add text deltas to stream-json", "在 stream-json 中加入增量文本"))
    .addOption(new Option("--restore-layout").hideHelp())
    .addOption(new Option("--verbose").hideHelp());
  return addAgentFlags(command);
}
