import * as v from "valibot";
import { untilAborted } from "../abort.ts";
import { describeError, UserError } from "../errors.ts";
import { oneLine } from "../format.ts";
import type { ToolUse } from "../hooks/catalogue.ts";
import type { Label } from "../i18n.ts";
import type { PermissionRequest } from "../permissions/types.ts";
import { shownError, ToolError } from "../plugins/tool-error.ts";
import { InputBlock, type ToolInput } from "../session/content.ts";
import { addLiveOutput, type LiveCall } from "./live.ts";
import type { Runner } from "./runner.ts";
import type { Tool, ToolOutput } from "./tool.ts";

// One call's way: hooks, schema, permission, checkpoint, the tool itself, hooks. Whatever goes wrong is an error result.

/** How long an interrupted tool has to stop and say what it got done. */
const STOP_GRACE_MS = 1500;
const INTERRUPTED = "The user interrupted this call.";

const Output = v.object({
  content: v.union([v.string(), v.array(InputBlock)]),
  isError: v.optional(v.boolean()),
  diff: v.optional(v.string()),
  whole: v.optional(v.string()),
  shown: v.optional(v.string()),
});

export interface CallOutcome {
  title: string;
  output: ToolOutput;
  /** It was not permitted. With "stop" the user wants the turn to end. */
  denied?: "continue" | "stop";
}

class Denial extends ToolError {
  readonly next: "continue" | "stop";

  constructor(message: Label, next: "continue" | "stop" = "continue") {
    super(message);
    this.next = next;
  }
}

export async function callTool(runner: Runner, use: ToolUse, signal: AbortSignal): Promise<CallOutcome> {
  const call: LiveCall = { tool: use.tool, title: "", startedAt: Date.now(), waiting: false, output: "" };
  runner.live?.calls.set(use.id, call);
  try {
    signal.throwIfAborted();
    await untilAborted(Promise.resolve(runner.timeline.folder?.ready), signal);
    const tool = runner.tools.get(use.tool);
    if (!tool) throw new ToolError({ en: `The tool ${use.tool} is not available.`, zh: `工具 ${use.tool} 不可用。` });
    const { input } = await untilAborted(runner.hooks.toolInput.call(use, runner), signal);
    if (!tool.checksOwnInput) await checkInput(tool, input);
    call.title =
      tool.title?.(input, runner) ??
      oneLine(
        Object.values(input)
          .filter((value) => typeof value === "string")
          .join(" "),
      );
    runner.changed.emit();
    const request = { tool, input, access: tool.access?.(input, runner) };
    await permit(runner, use.id, call, request, signal);
    const output = await runCheckpointed(runner, use.id, call, request, signal);
    const result = signal.aborted
      ? { output }
      : await untilAborted(runner.hooks.toolResult.call({ ...use, input, output }, runner), signal);
    return { title: call.title, output: v.parse(Output, result.output) };
  } catch (error) {
    const output = signal.aborted ? { content: INTERRUPTED, isError: true } : failure(error);
    return { title: call.title, output, denied: error instanceof Denial ? error.next : undefined };
  }
}

function failure(error: unknown): ToolOutput {
  const content = describeError(error);
  const shown = shownError(error);
  return { content, isError: true, ...(shown !== content && { shown }) };
}

async function checkInput(tool: Tool, input: ToolInput): Promise<void> {
  const { schemaFaults } = await import("../plugins/schema-check.ts");
  const found = schemaFaults(tool.inputSchema, input);
  if (found.length === 0) return;
  const faults = found.map(({ message }) => message).join(" ");
  throw new ToolError({
    en: `The input does not fit the schema of ${tool.name}: ${faults}`,
    zh: `${tool.name} 的参数不合要求：${faults}`,
  });
}

async function permit(
  runner: Runner,
  id: string,
  call: LiveCall,
  request: PermissionRequest,
  signal: AbortSignal,
): Promise<void> {
  const { permissions, hooks } = runner;
  const judged = { ...request, id, verdict: await permissions.judge(request) };
  const verdict = permissions.finalVerdict((await untilAborted(hooks.permission.call(judged, runner), signal)).verdict);
  if (verdict.decision === "allow") return;
  if (verdict.decision === "deny")
    throw new Denial({ en: `Permission denied. ${verdict.reason}`, zh: `没有权限。${verdict.reason}` });
  if (!runner.runtime.interactive) {
    const rules = verdict.suggestions?.length
      ? ` The user can allow it with --allowedTools "${verdict.suggestions.join(",")}".`
      : "";
    throw new Denial(
      `Permission denied: this needs approval, and a headless run cannot ask. ${verdict.reason}${rules}`,
    );
  }

  const { tool, input, access } = request;
  const approval = {
    tool: tool.name,
    title: call.title,
    input,
    access,
    diff: await tool.preview?.(input, runner),
    verdict,
  };
  call.waiting = true;
  void hooks.approvalNeeded.call(approval, runner);
  const answer = await runner.ask((ui, shown) => ui.approve(approval, shown), signal);
  call.waiting = false;
  call.startedAt = Date.now();
  if (answer.allow === "no") {
    if (answer.reason) throw new Denial(`The user refused this call, and said: ${answer.reason}`);
    throw new Denial("The user refused this call.", "stop");
  }
  if (answer.allow !== "once") await permissions.grant(answer.rules, answer.allow);
}

async function runCheckpointed(
  runner: Runner,
  id: string,
  call: LiveCall,
  { tool, input, access }: PermissionRequest,
  signal: AbortSignal,
): Promise<ToolOutput> {
  const progress = (text: string): void => {
    addLiveOutput(call, text);
    runner.streamed.emit(undefined);
  };
  const run = async (): Promise<ToolOutput> => {
    signal.throwIfAborted();
    const result = await withStopGrace(Promise.resolve(tool.run(input, runner, { id, signal, progress })), signal);
    if (typeof result === "string") return { content: result };
    if (!v.is(Output, result)) throw new UserError(`${tool.name} ran, but returned neither text nor { content }.`);
    return result;
  };
  if (tool.effect === "read") return run();
  const paths = tool.effect === "write" && access?.kind === "files" ? access.paths : undefined;
  const command = access?.kind === "command" ? runner.clean(access.command) : undefined;
  const title = oneLine(runner.clean(call.title));
  return runner.timeline.step({ toolUseId: id, tool: tool.name, title, command, paths, signal }, run);
}

/** Stops waiting for a tool that goes on after an interruption. */
async function withStopGrace<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  try {
    return await untilAborted(work, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    return untilAborted(work, AbortSignal.timeout(STOP_GRACE_MS));
  }
}
