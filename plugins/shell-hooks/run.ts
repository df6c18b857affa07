import { type ExecResult, type HookEvent, oneLine, type Scope, type ShellHook, t } from "timeloom/plugin";
import * as v from "valibot";

const DEFAULT_TIMEOUT_SECONDS = 600;
/** Quitting waits for these. */
const SESSION_END_TIMEOUT_SECONDS = 5;
const MAX_TEXT_LENGTH = 30_000;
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

export interface HookCall {
  event: HookEvent;
  /** What matchers are tested against. Without it they are ignored. */
  subject?: string;
  input?: Record<string, unknown>;
  signal?: AbortSignal;
}

function matches(matcher: string | undefined, subject: string | undefined): boolean {
  if (!matcher || matcher === "*" || subject === undefined) return true;
  if (!/^[\w|, -]+$/.test(matcher)) return new RegExp(matcher).test(subject);
  const names = matcher.split(/[|,]/).map((name) => name.trim());
  return names.includes(subject) || (subject === "Agent" && names.includes("Task"));
}

/** The commands for this call, each once. */
export function hooksFor({ event, subject }: HookCall, scope: Scope): ShellHook[] {
  const groups = (scope.settings.current.hooks[event] ?? []).filter(({ matcher }) => matches(matcher, subject));
  return [...new Map(groups.flatMap(({ hooks }) => hooks).map((hook) => [hook.command, hook])).values()];
}

function parseOutput(output: string): v.InferOutput<typeof Printed> | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.startsWith("{"), v.parseJson(), Printed), output);
  return parsed.success ? parsed.output : undefined;
}

function successAnswer(event: HookEvent, command: string, output: string, scope: Scope): HookAnswer {
  const printed = parseOutput(output);
  if (!printed) return event === "SessionStart" || event === "UserPromptSubmit" ? { context: output } : {};
  if (printed.systemMessage) scope.notify(printed.systemMessage, "warning");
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

function answerOf(event: HookEvent, command: string, result: ExecResult, scope: Scope): HookAnswer {
  const { ended, exitCode } = result;
  const errors = result.errors.trim().slice(0, MAX_TEXT_LENGTH);
  if (exitCode === 0) return successAnswer(event, command, result.output.trim(), scope);
  if (exitCode === BLOCKING_EXIT_CODE) return { block: errors || command };
  const cause = oneLine(`${exitCode === undefined ? ended : `exit ${exitCode}`} ${errors}`, 500);
  const failure = t(
    `The ${event} hook \`${command}\` failed: ${cause}`,
    `${event} 钩子 \`${command}\` 执行失败：${cause}`,
  );
  // A guard that never gave its answer has allowed nothing.
  const unanswered = exitCode === undefined || NOT_RUN_EXIT_CODES.includes(exitCode);
  if (event === "PreToolUse" && unanswered) return { block: failure };
  if (ended !== "aborted") scope.notify(failure, "warning");
  return {};
}

/** Runs the matching hooks side by side, with Claude Code's input on standard input, and joins their answers. */
export async function runHooks(call: HookCall, scope: Scope): Promise<HookAnswer> {
  const { event, signal } = call;
  const hooks = hooksFor(call, scope);
  if (hooks.length === 0) return {};
  const input = JSON.stringify({
    session_id: scope.id,
    transcript_path: scope.session.file,
    cwd: scope.workspace,
    permission_mode: scope.permissions.mode,
    hook_event_name: event,
    ...call.input,
  });
  const answers = await Promise.all(
    hooks.map(async ({ command, timeout }) => {
      const seconds = timeout ?? (event === "SessionEnd" ? SESSION_END_TIMEOUT_SECONDS : DEFAULT_TIMEOUT_SECONDS);
      const env = { CLAUDE_PROJECT_DIR: scope.workspace };
      const result = await scope.exec(command, { input, env, signal, timeoutMs: seconds * 1000, separateErrors: true });
      return answerOf(event, command, result, scope);
    }),
  );
  const joined = (key: "block" | "ask" | "stop" | "context"): string | undefined =>
    answers.flatMap((answer) => answer[key]?.slice(0, MAX_TEXT_LENGTH) || []).join("\n") || undefined;
  return {
    block: joined("block"),
    ask: joined("ask"),
    stop: joined("stop"),
    context: joined("context"),
    input: answers.findLast((answer) => answer.input)?.input,
  };
}
