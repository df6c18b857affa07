import {
  describeError,
  type ExecResult,
  type HookEvent,
  oneLine,
  type Scope,
  type ShellHook,
  t,
} from "timeloom/plugin";
import * as v from "valibot";
import { type HookCall, hooksFor } from "./choose.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;
/** Quitting waits for these. */
const SESSION_END_TIMEOUT_SECONDS = 5;
const MAX_TEXT_LENGTH = 30_000;
/** JSON is read whole or not at all. */
const MAX_OUTPUT_LENGTH = 1_000_000;
const BLOCKING_EXIT_CODE = 2;
/** The shell could not find or start the command. */
const NOT_RUN_EXIT_CODES = [126, 127];

const text = v.fallback(v.optional(v.string()), undefined);

/** What a hook may print as JSON. */
const Printed = v.object({
  continue: v.fallback(v.boolean(), true),
  stopReason: text,
  decision: text,
  reason: text,
  systemMessage: text,
  hookSpecificOutput: v.nullish(
    v.object({
      permissionDecision: text,
      permissionDecisionReason: text,
      additionalContext: text,
      updatedInput: v.nullish(v.record(v.string(), v.unknown())),
      decision: v.nullish(v.object({ behavior: text, message: text })),
    }),
  ),
});

export interface HookAnswer {
  /** Why it blocks. */
  block?: string;
  /** Why the user should be asked. */
  ask?: string;
  /** Why the whole turn should end. */
  stop?: string;
  /** For the model. */
  context?: string;
  input?: Record<string, unknown>;
}

function parseOutput(output: string): v.InferOutput<typeof Printed> | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.startsWith("{"), v.parseJson(), Printed), output);
  return parsed.success ? parsed.output : undefined;
}

/** The start of a hook's text. The user is told if that is not all of it. */
function within(said: string, event: HookEvent, scope: Scope): string {
  if (said.length <= MAX_TEXT_LENGTH) return said;
  const limit = MAX_TEXT_LENGTH.toLocaleString("en");
  scope.notify(
    t(`The text of a ${event} hook is cut at ${limit} characters.`, `${event} 钩子的文本已截断为 ${limit} 个字符。`),
    "warning",
  );
  return said.slice(0, MAX_TEXT_LENGTH).toWellFormed();
}

function successAnswer(event: HookEvent, command: string, output: string, scope: Scope): HookAnswer {
  const printed = parseOutput(output);
  if (!printed) return event === "SessionStart" || event === "UserPromptSubmit" ? { context: output } : {};
  if (printed.systemMessage) scope.notify(within(printed.systemMessage, event, scope), "warning");
  const specific = printed.hookSpecificOutput;
  const decision = specific?.permissionDecision ?? specific?.decision?.behavior ?? printed.decision;
  const reason = specific?.permissionDecisionReason || specific?.decision?.message || printed.reason || command;
  return {
    block: decision === "deny" || decision === "block" ? reason : undefined,
    ask: decision === "ask" ? reason : undefined,
    stop: printed.continue ? undefined : printed.stopReason || command,
    context: specific?.additionalContext,
    input: specific?.updatedInput ?? undefined,
  };
}

function endOf({ ended, exitCode }: ExecResult): string {
  if (exitCode === 0) {
    const limit = MAX_OUTPUT_LENGTH.toLocaleString("en");
    return t(`its JSON is over ${limit} characters`, `其 JSON 超过了 ${limit} 个字符`);
  }
  if (exitCode !== undefined) return t(`exit ${exitCode}`, `退出码 ${exitCode}`);
  return t(ended, ended === "timeout" ? "超时" : "被终止");
}

function answerOf(event: HookEvent, { command, onFailure }: ShellHook, result: ExecResult, scope: Scope): HookAnswer {
  const { ended, exitCode } = result;
  const [output, errors] = [result.output.trim(), result.errors.trim()];
  const jsonCut = exitCode === 0 && result.omitted > 0 && output.startsWith("{");
  if (exitCode === 0 && !jsonCut) return successAnswer(event, command, output, scope);
  if (exitCode === BLOCKING_EXIT_CODE) return { block: errors || command };
  const cause = oneLine(`${endOf(result)} ${errors}`, 500);
  const failure = t(
    `The ${event} hook \`${command}\` failed: ${cause}`,
    `${event} 钩子 \`${command}\` 执行失败：${cause}`,
  );
  // A guard that never gave its answer has allowed nothing.
  const unanswered = jsonCut || exitCode === undefined || NOT_RUN_EXIT_CODES.includes(exitCode);
  if ((event === "PreToolUse" && unanswered) || (onFailure === "block" && ended !== "aborted"))
    return { block: failure };
  if (ended !== "aborted") scope.notify(failure, "warning");
  return {};
}

/** Runs the matching hooks side by side, with Claude Code's input on standard input, and joins their answers. */
export async function runHooks(call: HookCall, scope: Scope): Promise<HookAnswer> {
  const { event } = call;
  const hooks = await hooksFor(call, scope);
  if (hooks.length === 0) return {};
  const input = JSON.stringify({
    session_id: scope.id,
    transcript_path: scope.session.file,
    cwd: scope.workspace,
    permission_mode: scope.permissions.mode,
    hook_event_name: event,
    ...call.input,
  });
  const run = async (hook: ShellHook, signal?: AbortSignal): Promise<HookAnswer> => {
    const seconds = hook.timeout ?? (event === "SessionEnd" ? SESSION_END_TIMEOUT_SECONDS : DEFAULT_TIMEOUT_SECONDS);
    const env = { CLAUDE_PROJECT_DIR: scope.workspace };
    const options = {
      input,
      env,
      signal,
      timeoutMs: seconds * 1000,
      separateErrors: true,
      maxOutput: MAX_OUTPUT_LENGTH,
    };
    return answerOf(event, hook, await scope.exec(hook.command, options), scope);
  };
  // Closing the session would end a hook in the background at once.
  const inBackground = (hook: ShellHook): boolean => hook.async === true && event !== "SessionEnd";
  for (const hook of hooks.filter(inBackground)) {
    const endTracking = scope.timeline.background(oneLine(hook.command));
    void run(hook)
      .then(({ block }) => block, describeError)
      .then((problem) => problem && scope.notify(within(problem, event, scope), "warning"))
      .finally(endTracking);
  }
  const answers = await Promise.all(hooks.filter((hook) => !inBackground(hook)).map((hook) => run(hook, call.signal)));
  const joined = (key: "block" | "ask" | "stop" | "context"): string | undefined =>
    answers.flatMap((answer) => within(answer[key] ?? "", event, scope) || []).join("\n") || undefined;
  return {
    block: joined("block"),
    ask: joined("ask"),
    stop: joined("stop"),
    context: joined("context"),
    input: answers.findLast((answer) => answer.input)?.input,
  };
}
