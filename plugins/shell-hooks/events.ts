import { type App, type InputBlock, type Message, type Scope, t, textBlock, textOf, UserError } from "timeloom/plugin";
import { type HookCall, hooksFor } from "./choose.ts";
import { type HookAnswer, runHooks } from "./run.ts";

// Claude Code's hook events, on Timeloom's hooks.

/** Each command has a time limit of its own. */
const UNTIMED = { timeoutMs: 2 ** 31 - 1 };
const SOURCE = { source: "shell-hooks", quiet: true };

const turns = new WeakMap<Scope, AbortController>();

/** Runs hooks that belong to a turn, and end with it. */
async function duringTurn(call: HookCall, scope: Scope): Promise<HookAnswer> {
  const turn = turns.getOrInsertComputed(scope, () => new AbortController());
  const answer = await runHooks({ ...call, signal: turn.signal }, scope);
  if (answer.stop) {
    scope.notify(t(`A hook ended the turn: ${answer.stop}`, `钩子结束了本轮：${answer.stop}`), "warning");
    scope.interrupt();
  }
  return answer;
}

/** Formatters run at these points. As a step, what they change rewinds with the prompt instead of passing for a hand edit. */
async function asStep(call: HookCall, id: string, scope: Scope): Promise<HookAnswer> {
  const title = (await hooksFor(call, scope)).map(({ command }) => command).join("; ");
  if (!title) return {};
  const step = { toolUseId: id, tool: call.event, title, paths: undefined, signal: new AbortController().signal };
  return scope.timeline.step(step, () => duringTurn(call, scope));
}

/** Gives what the hooks have to tell the model. */
async function sessionStart(source: string, scope: Scope): Promise<string | undefined> {
  const { context, block } = await runHooks({ event: "SessionStart", subject: source, input: { source } }, scope);
  if (block) scope.notify(block, "warning");
  return context;
}

/** Without a screen a session starts with its first prompt, so that `timeloom rewind` and its like run no hooks. */
const starts = new WeakMap<Scope, { reason: string; started?: boolean; context?: string }>();

async function startOnce(scope: Scope): Promise<{ context?: string }> {
  const start = starts.getOrInsertComputed(scope, () => ({ reason: "startup" }));
  if (!start.started && scope.session.header.kind !== "subagent") {
    start.started = true;
    start.context = await sessionStart(start.reason, scope);
  }
  return start;
}

function tapSessionEvents({ hooks, ui }: App): void {
  hooks.sessionOpen.tap(({ reason }, scope) => {
    starts.set(scope, { reason });
    return ui && startOnce(scope);
  }, UNTIMED);
  hooks.promptSubmit.tap(async (_, scope) => {
    const start = await startOnce(scope);
    if (start.context) scope.note(start.context, SOURCE);
    start.context = undefined;
  }, UNTIMED);
  hooks.sessionClose.tap(async (_, scope) => {
    if (starts.get(scope)?.started) await runHooks({ event: "SessionEnd", input: { reason: "other" } }, scope);
  }, UNTIMED);
  hooks.approvalNeeded.tap(({ tool }, scope) => {
    const input = { notification_type: "permission_prompt", message: `Timeloom needs your permission to use ${tool}` };
    // The approval must not wait for a desktop notice.
    runHooks({ event: "Notification", subject: input.notification_type, input }, scope).catch((error: unknown) =>
      scope.notify(String(error), "warning"),
    );
  });
}

function tapTurnEvents({ hooks }: App): void {
  hooks.promptSubmit.tap(async (draft, scope) => {
    if (scope.session.header.kind === "subagent") return undefined;
    const { block, stop, context } = await duringTurn(
      { event: "UserPromptSubmit", input: { prompt: draft.text } },
      scope,
    );
    const content = context ? [...draft.content, textBlock(context)] : draft.content;
    return { ...draft, content, refusal: draft.refusal ?? block ?? stop };
  }, UNTIMED);
  hooks.beforeStop.tap(async ({ text, repeats }, scope) => {
    const event = scope.session.header.kind === "subagent" ? "SubagentStop" : "Stop";
    const input = { stop_hook_active: repeats > 0, last_assistant_message: text };
    const { block, stop } = await asStep({ event, input }, `${event}-${scope.session.head}`, scope);
    return block && !stop ? `A ${event} hook says:\n${block}` : undefined;
  }, UNTIMED);
  hooks.turnEnd.tap(
    (_, scope) => {
      turns.get(scope)?.abort();
      turns.delete(scope);
    },
    { stage: -100 },
  );
}

function tapToolEvents({ hooks }: App): void {
  /** From a call's input, which PreToolUse may change, to its verdict, which it may tighten. */
  const pending = new Map<string, HookAnswer>();

  hooks.toolInput.tap(async (use, scope) => {
    const input = { tool_name: use.tool, tool_input: use.input, tool_use_id: use.id };
    const answer = await duringTurn({ event: "PreToolUse", subject: use.tool, use, input }, scope);
    if (answer.block ?? answer.ask ?? answer.stop) pending.set(`${scope.id} ${use.id}`, answer);
    if (answer.context) scope.note(answer.context, SOURCE);
    return answer.input && { ...use, input: answer.input };
  }, UNTIMED);

  hooks.permission.tap(async (request, scope) => {
    const { block, stop, ask } = pending.get(`${scope.id} ${request.id}`) ?? {};
    pending.delete(`${scope.id} ${request.id}`);
    let refusal = block ?? stop;
    if (!refusal && (ask || request.verdict.decision === "ask")) {
      const input = { tool_name: request.tool.name, tool_input: request.input };
      const use = { tool: request.tool.name, input: request.input };
      refusal = (await duringTurn({ event: "PermissionRequest", subject: use.tool, use, input }, scope)).block;
    }
    const said = refusal ?? ask;
    if (!said) return undefined;
    const reason = t(`A hook says: ${said}`, `钩子提示：${said}`);
    return { ...request, verdict: { decision: refusal ? "deny" : "ask", reason } };
  }, UNTIMED);

  hooks.toolResult.tap(async (use, scope) => {
    const { content, isError } = use.output;
    if (isError) return undefined;
    const blocks: InputBlock[] = typeof content === "string" ? [textBlock(content)] : content;
    const input = { tool_name: use.tool, tool_input: use.input, tool_use_id: use.id, tool_response: textOf(blocks) };
    const { block, context } = await asStep(
      { event: "PostToolUse", subject: use.tool, use, input },
      `${use.id}-hook`,
      scope,
    );
    const said = [block, context].flatMap((text) => (text ? [textBlock(`A PostToolUse hook says:\n${text}`)] : []));
    return said.length > 0 ? { ...use, output: { ...use.output, content: [...blocks, ...said] } } : undefined;
  }, UNTIMED);
}

function tapCompactionEvents({ hooks }: App): void {
  const triggers = new WeakMap<Scope, string>();
  hooks.compactors.tap(
    (compactors) =>
      compactors.map((compactor) => ({
        ...compactor,
        async compact(range, scope): Promise<string | readonly Message[]> {
          const trigger = range.automatic ? "auto" : "manual";
          triggers.set(scope, trigger);
          const input = { trigger, custom_instructions: range.focus ?? "" };
          const { block } = await runHooks(
            { event: "PreCompact", subject: trigger, input, signal: range.signal },
            scope,
          );
          if (block) throw new UserError(t(`A hook refused the compaction: ${block}`, `钩子拒绝了压缩：${block}`));
          return compactor.compact(range, scope);
        },
      })),
    { stage: 100 },
  );
  hooks.compacted.tap(async (_, scope) => {
    const trigger = triggers.get(scope) ?? "manual";
    await runHooks({ event: "PostCompact", subject: trigger, input: { trigger } }, scope);
    const context = await sessionStart("compact", scope);
    if (context) scope.note(context, SOURCE);
  }, UNTIMED);
}

export function tapEvents(app: App): void {
  tapSessionEvents(app);
  tapTurnEvents(app);
  tapToolEvents(app);
  tapCompactionEvents(app);
}
