import type { Runner } from "../core/agent/runner.ts";
import { Keys } from "../core/auth/keys.ts";
import { askTrust } from "../core/config/ask-trust.ts";
import { t } from "../core/i18n.ts";
import { inert } from "../core/inert.ts";
import { scheduleSweep } from "../core/retention/schedule.ts";
import type { Runtime } from "../core/runtime/runtime.ts";
import { SessionBusyError } from "../core/session/log-file.ts";
import { offerReturn } from "../core/timeline/public.ts";
import { runUi } from "../ui/app.ts";
import { openSession, storedSession } from "./choose-session.ts";
import type { Cli } from "./context.ts";
import { type MainFlags, runtimeOptions } from "./flags.ts";
import { rehearseInPauses } from "./rehearsal.ts";

/** Work that a launch can do without is put off this long, until the screen is up and has echoed the first keys. */
const FIRST_FRAME_MS = 80;
/** The same, for a launch that opens the picker. */
const PICKER_MS = 400;

/** The first pane's session. With `choose`, it is a blank one, and the user has yet to say what `/resume` opens. */
async function firstSession(runtime: Runtime, flags: MainFlags): Promise<{ runner: Runner; choose?: string }> {
  const { resume } = flags;
  const blank = async (choose: string): Promise<{ runner: Runner; choose: string }> => ({
    runner: await runtime.sessions.create(),
    choose,
  });
  if (resume === true) return blank("");
  if (resume && runtime.sessions.find(resume).length > 1) return blank(resume);
  const id = storedSession(runtime, flags);
  try {
    return { runner: await openSession(runtime, id, flags) };
  } catch (error) {
    if (error instanceof SessionBusyError && id) return blank(id);
    throw error;
  }
}

/** The full-screen UI. */
export async function runInteractive(cli: Cli, prompt: string, flags: MainFlags): Promise<void> {
  const terminal = await cli.terminal();
  const quit = new AbortController();
  const laterMs = flags.resume === true ? PICKER_MS : FIRST_FRAME_MS;
  let wantsDemo = false;

  let loading = true;
  const onSlowPlugin = (name: string): void => {
    const text = t(
      `Waiting for the plugin ${name}. --no-plugins starts without it.`,
      `正在等待插件 ${name}。加上 --no-plugins 可不加载它。`,
    );
    if (loading) terminal.write(`${inert(text)}\r\n`);
  };

  const session = async (runtime: Runtime): Promise<void> => {
    loading = false;
    const { runner, choose } = await firstSession(runtime, flags);
    const stopWatching = runtime.settings.watch();
    const stopRehearsing = rehearseInPauses(runtime);
    const onReady = async (): Promise<void> => {
      const { ui, settings } = runner;
      if (!ui) return;
      scheduleSweep(runtime);
      if (await askTrust(settings, ui)) await runner.runtime.plugins.reload();
      const keys = new Keys({ home: cli.home, settings });
      if (!runtime.hooks.providers.isTapped && keys.isMissing()) {
        wantsDemo = (await (await import("../core/auth/welcome.ts")).welcome(ui, keys)) === "demo";
        if (wantsDemo) return quit.abort();
      }
      setTimeout(() => runner.provider.prepare?.(), laterMs).unref();
      if (choose === undefined) await offerReturn(runner);
      else await runner.command("resume", flags.forkSession ? `${choose} --fork` : choose);
    };
    const signal = AbortSignal.any([cli.signal, quit.signal]);
    const restoreLayout =
      (flags.continue || flags.restoreLayout) && !flags.forkSession && !flags.worktree && choose === undefined;
    const { sessions } = await runUi(terminal, runtime, {
      runner,
      prompt: prompt || undefined,
      restoreLayout,
      onReady,
      signal,
    })
      .finally(stopWatching)
      .finally(stopRehearsing);
    for (const { id, name } of sessions) cli.print(`${t("To resume", "恢复")} ${name}: timeloom --resume ${id}`);
  };
  try {
    const options = { ...runtimeOptions(flags, cli.cwd), interactive: true, onSlowPlugin, storeAfterMs: laterMs };
    await cli.withRuntime(session, options);
  } finally {
    terminal.close();
  }
  if (wantsDemo) await (await cli.program()).parseAsync(["demo"], { from: "user" });
}
