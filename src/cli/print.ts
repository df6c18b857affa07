import { randomUUID } from "node:crypto";
import { type Input, parseInput } from "../core/agent/input.ts";
import type { Runner } from "../core/agent/runner.ts";
import { UsageError } from "../core/errors.ts";
import { t } from "../core/i18n.ts";
import type { StreamEvent } from "../core/model/provider.ts";
import type { TurnResult } from "../core/plugins/scope.ts";
import { scheduleSweep } from "../core/retention/schedule.ts";
import { NO_USAGE } from "../core/session/content.ts";
import { nodeMessages } from "../core/session/messages.ts";
import { addSpend, NO_SPEND } from "../core/session/spend.ts";
import { offerReturn } from "../core/timeline/public.ts";
import { openSession, storedSession } from "./choose-session.ts";
import type { Cli } from "./context.ts";
import { type MainFlags, runtimeOptions } from "./flags.ts";
import { pipedInput } from "./piped-input.ts";
import { plainText } from "./plain-text.ts";

/** Few runs last a minute, but most wait this long for the model. */
const SWEEP_AFTER_MS = 3000;

const SUBTYPES = {
  done: "success",
  maxTurns: "error_max_turns",
  failed: "error_during_execution",
  interrupted: "error_during_execution",
};

/** `timeloom -p`: one prompt or command, without a screen. */
export async function runPrint(cli: Cli, argument: string, flags: MainFlags): Promise<void> {
  const piped = await pipedInput(cli, { optional: argument !== "" });
  const prompt = [argument, piped].filter((part) => part.trim()).join("\n\n");
  if (!prompt) {
    throw new UsageError(
      t("There is no prompt.", "缺少提示词。"),
      t(
        'Give it first, as in `timeloom -p "explain this project"`, or on standard input.',
        '请把它写在最前，如 `timeloom -p "介绍这个项目"`，或从标准输入传入。',
      ),
    );
  }
  await cli.withRuntime(
    async (runtime) => {
      const runner = await openSession(runtime, storedSession(runtime, flags), flags);
      await offerReturn(runner);
      scheduleSweep(runtime, SWEEP_AFTER_MS);
      if (flags.outputFormat === "stream-json") streamEvents(cli, runner, flags.includePartialMessages ?? false);
      else warnOfRetries(cli, runner);
      // What is piped in is material: it neither starts a command nor joins a shell command.
      const input = parseInput(argument.startsWith("!") ? argument : argument && prompt, runner);
      const result = await run(runner, input.kind === "prompt" ? { kind: "prompt", text: prompt } : input);
      report(cli, runner, result, flags);
    },
    runtimeOptions(flags, cli.cwd),
  );
}

async function run(runner: Runner, input: Input): Promise<TurnResult> {
  if (input.kind !== "command") return runner.runTyped(input);
  const startedAt = Date.now();
  let spent = NO_SPEND;
  runner.session.changed.subscribe((record) => {
    if (record.type === "spend") spent = addSpend(spent, record);
  });
  await runner.opened;
  const output = plainText(await runner.command(input.command, input.args));
  const { usage, cost } = spent;
  const idle = {
    ended: "done",
    text: "",
    error: undefined,
    stop: undefined,
    requests: 0,
    denials: [],
  } satisfies Partial<TurnResult>;
  const last = runner.lastTurn ?? idle;
  return { ...last, text: output || last.text, usage, cost, durationMs: Date.now() - startedAt };
}

function report(cli: Cli, runner: Runner, result: TurnResult, { outputFormat = "text" }: MainFlags): void {
  const stopped = {
    done: undefined,
    failed: result.error,
    interrupted: t("Interrupted.", "已中断。"),
    maxTurns: t("Stopped at the limit of --max-turns.", "已达到 --max-turns 的上限。"),
  }[result.ended];
  if (stopped !== undefined) cli.status = 1;
  if (outputFormat === "text") {
    if (result.text) cli.print(result.text);
    const refused = [...new Set(result.denials.map(({ tool }) => tool))].join(", ");
    if (refused)
      cli.warn(
        t(
          `Not permitted: ${refused}. See --allowedTools and --permission-mode.`,
          `未获许可：${refused}。参见 --allowedTools 和 --permission-mode。`,
        ),
      );
    if (stopped !== undefined) cli.warn(stopped);
    return;
  }
  emit(cli, runner, {
    type: "result",
    subtype: SUBTYPES[result.ended],
    is_error: stopped !== undefined,
    result: stopped ?? result.text,
    stop_reason: result.stop ?? null,
    num_turns: result.requests,
    usage: result.usage,
    total_cost_usd: result.cost,
    duration_ms: result.durationMs,
    permission_denials: result.denials.map(({ id, tool, input }) => ({
      tool_name: tool,
      tool_use_id: id,
      tool_input: input,
    })),
  });
}

function emit(cli: Cli, runner: Runner, event: object): void {
  cli.printJson({ ...event, session_id: runner.id, uuid: randomUUID() });
}

function onRetry(runner: Runner, listener: (retry: Extract<StreamEvent, { type: "retry" }>) => void): void {
  runner.streamed.subscribe((event) => (event?.type === "retry" ? listener(event) : undefined));
}

function warnOfRetries(cli: Cli, runner: Runner): void {
  onRetry(runner, ({ reason, attempt, maxAttempts }) =>
    cli.warn(
      t(`${reason} Trying again (${attempt}/${maxAttempts}).`, `${reason} 正在重试（${attempt}/${maxAttempts}）。`),
    ),
  );
}

function streamEvents(cli: Cli, runner: Runner, withDeltas: boolean): void {
  emit(cli, runner, {
    type: "system",
    subtype: "init",
    cwd: runner.workspace,
    tools: [...runner.tools.keys()],
    model: runner.provider.describe(runner.model).id,
    permissionMode: runner.permissions.mode,
  });
  onRetry(runner, ({ reason, attempt }) =>
    emit(cli, runner, { type: "system", subtype: "api_retry", attempt, error: reason }),
  );
  runner.streamed.subscribe((event) => {
    if (!withDeltas || event?.type !== "text") return;
    emit(cli, runner, {
      type: "stream_event",
      event: { type: "content_block_delta", delta: { type: "text_delta", text: event.text } },
    });
  });
  runner.session.changed.subscribe((node) => {
    if (node.type !== "node" || (node.kind !== "reply" && node.kind !== "result")) return;
    const details = node.kind === "reply" && {
      type: "message",
      model: node.model,
      stop_reason: node.stop,
      usage: node.usage ?? NO_USAGE,
    };
    for (const message of nodeMessages(node)) {
      emit(cli, runner, { type: message.role, message: { ...details, ...message }, parent_tool_use_id: null });
    }
  });
}
