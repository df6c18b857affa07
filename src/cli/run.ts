import type { Runner } from "../core/agent/runner.ts";
import { untrustedNotice } from "../core/config/ask-trust.ts";
import { describeError, UsageError } from "../core/errors.ts";
import { inert } from "../core/inert.ts";
import type { Runtime, RuntimeOptions } from "../core/runtime/runtime.ts";
import type { Cli, Launch } from "./context.ts";
import { catchStrays } from "./strays.ts";

function createCli(launch: Launch): Cli {
  const cli: Cli = {
    ...launch,
    status: 0,
    print: (text) => launch.stdout(`${inert(text)}\n`),
    printJson: (value) => launch.stdout(`${inert(JSON.stringify(value))}\n`),
    warn: (text) => launch.stderr(`${inert(text)}\n`),
    program: async () => (await import("./program.ts")).createProgram(cli),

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

/** Runs a command line, and gives its exit status. */
export async function runCli(args: readonly string[], launch: Launch): Promise<number> {
  const cli = createCli(launch);
  try {
    // The usual launch has no arguments, and need not load their parser.
    if (args.length === 0) await (await import("./interactive.ts")).runInteractive(cli, "", {});
    else await (await import("./program.ts")).runArguments(cli, args);
    return cli.status;
  } catch (error) {
    cli.warn(describeError(error));
    if (launch.env.TIMELOOM_DEBUG && error instanceof Error) cli.warn(error.stack ?? "");
    return error instanceof UsageError ? 2 : 1;
  }
}
