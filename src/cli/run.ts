import { Command, CommanderError } from "commander";
import type { Runner } from "../core/agent/runner.ts";
import { untrustedNotice } from "../core/config/ask-trust.ts";
import { describeError, UsageError } from "../core/errors.ts";
import { t } from "../core/i18n.ts";
import { inert } from "../core/inert.ts";
import type { Runtime, RuntimeOptions } from "../core/runtime/runtime.ts";
import { version } from "../core/version.ts";
import type { Cli, Launch } from "./context.ts";
import { addMainFlags, type MainFlags } from "./flags.ts";
import { catchStrays } from "./strays.ts";
import { SUBCOMMANDS } from "./subcommands.ts";

function createCli(launch: Launch): Cli {
  const cli: Cli = {
    ...launch,
    status: 0,
    print: (text) => launch.stdout(`${inert(text)}\n`),
    printJson: (value) => launch.stdout(`${inert(JSON.stringify(value))}\n`),
    warn: (text) => launch.stderr(`${inert(text)}\n`),
    program: () => createProgram(cli, [...SUBCOMMANDS.keys()]),

    async withRuntime<T>(
      work: (runtime: Runtime) => Promise<T> | T,
      options: Partial<RuntimeOptions> = {},
    ): Promise<T> {
      const { home, cwd: folder, env } = launch;
      const { Runtime } = await import("../core/runtime/runtime.ts");
      const all = { home, folder, env, interactive: false, ...(await launch.plugins()), ...options };
      const strays = catchStrays(env);
      const runtime = await Runtime.open(all).catch((error: unknown) => {
        strays.release();
        throw error;
      });
      strays.notices.subscribe(({ message, tone }) => runtime.notify(message, tone));
      if (runtime.interactive) launch.onScreen?.(runtime);
      else {
        runtime.notices.subscribe(({ message }) => cli.warn(message));
        const untrusted = untrustedNotice(runtime.settings);
        if (untrusted) cli.warn(untrusted);
      }
      const interrupt = (): void => {
        for (const runner of runtime.sessions.opened) runner.interrupt();
      };
      launch.signal.addEventListener("abort", interrupt);
      try {
        return await work(runtime);
      } finally {
        launch.signal.removeEventListener("abort", interrupt);
        await runtime.close().finally(strays.release);
      }
    },

    withSession<T>(
      { session, readOnly }: { session?: string; readOnly?: boolean },
      work: (runner: Runner) => Promise<T> | T,
    ): Promise<T> {
      return cli.withRuntime(async ({ sessions }) =>
        work(await sessions.open(sessions.catalogue.resolveOrNewest(session), { readOnly })),
      );
    },
  };
  return cli;
}

async function createProgram(cli: Cli, subcommands: readonly string[]): Promise<Command> {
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

/** Runs a command line, and gives its exit status. */
export async function runCli(args: readonly string[], launch: Launch): Promise<number> {
  const cli = createCli(launch);
  const [first = ""] = args;
  try {
    const listsAll = args.includes("--help") || args.includes("-h");
    const subcommands = SUBCOMMANDS.has(first) ? [first] : listsAll ? [...SUBCOMMANDS.keys()] : [];
    if (subcommands.length > 0) (await import("./settings.ts")).adoptLanguage(cli);
    const program = await createProgram(cli, subcommands);
    await program.parseAsync(args, { from: "user" });
    return cli.status;
  } catch (error) {
    if (error instanceof CommanderError) return reportUsage(cli, error);
    cli.warn(describeError(error));
    if (launch.env.TIMELOOM_DEBUG && error instanceof Error) cli.warn(error.stack ?? "");
    return error instanceof UsageError ? 2 : 1;
  }
}
