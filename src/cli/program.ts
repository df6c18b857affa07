import { Command, CommanderError } from "commander";
import { UsageError } from "../core/errors.ts";
import { t } from "../core/i18n.ts";
import { inert } from "../core/inert.ts";
import { version } from "../core/version.ts";
import type { Cli } from "./context.ts";
import type { MainFlags } from "./flags.ts";
import { addMainFlags } from "./options.ts";
import { SUBCOMMANDS } from "./subcommands.ts";

export async function createProgram(
  cli: Cli,
  subcommands: readonly string[] = [...SUBCOMMANDS.keys()],
): Promise<Command> {
  const program = new Command("timeloom")
    .description(t("A terminal coding agent for Claude, with a time machine.", "带时光机的 Claude 终端编程智能体。"))
    .exitOverride()
    .enablePositionalOptions()
    // Errors are printed by runCli, once their language is known.
    .configureOutput({
      writeOut: cli.stdout,
      writeErr: (text) => cli.stderr(inert(text)),
      outputError: () => undefined,
    })
    .helpOption("-h, --help", t("show this help", "显示帮助"))
    .version(version, "-v, --version", t("show the version", "显示版本"))
    .argument("[prompt...]", t("the first prompt", "第一条提示词"));
  if (subcommands.length > 0) program.configureHelp((await import("./wording.ts")).helpWording());
  for (const name of subcommands) (await SUBCOMMANDS.get(name)?.())?.(program.command(name), cli);
  return addMainFlags(program).action(async (words: string[], flags: MainFlags) => {
    const prompt = words.join(" ");
    if (flags.print) return (await import("./print.ts")).runPrint(cli, prompt, flags);
    if (flags.outputFormat)
      throw new UsageError(t("--output-format goes with --print.", "--output-format 需与 --print 同用。"));
    return (await import("./interactive.ts")).runInteractive(cli, prompt, flags);
  });
}

async function reportUsage(cli: Cli, { exitCode, code, message }: CommanderError): Promise<number> {
  if (exitCode === 0) return 0;
  // A command that lacks its subcommand has printed its help.
  if (code === "commander.help") return 2;
  (await import("./settings.ts")).adoptLanguage(cli);
  cli.warn((await import("./wording.ts")).translateError(message));
  cli.warn(t("Add --help to see how it is used.", "加上 --help 可查看用法。"));
  return 2;
}

/** Reads the arguments and does what they say. Only the subcommands that they need are loaded. */
export async function runArguments(cli: Cli, given: readonly string[]): Promise<void> {
  // `help` and `help rewind` ask for help, while `help me with this` is a prompt.
  const asksHelp = given[0] === "help" && (given.length === 1 || SUBCOMMANDS.has(given.slice(1).join(" ")));
  const args = asksHelp ? [...given.slice(1), "--help"] : given;
  const [first = ""] = args;
  const listsAll = args.includes("--help") || args.includes("-h");
  const subcommands = SUBCOMMANDS.has(first) ? [first] : listsAll ? [...SUBCOMMANDS.keys()] : [];
  if (subcommands.length > 0) (await import("./settings.ts")).adoptLanguage(cli);
  try {
    await (await createProgram(cli, subcommands)).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    cli.status = await reportUsage(cli, error);
  }
}
