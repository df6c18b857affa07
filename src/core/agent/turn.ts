import { untilAborted } from "../abort.ts";
import { autoCompact } from "../compaction/compact.ts";
import { describeError, UserError } from "../errors.ts";
import { oneLine } from "../format.ts";
import type { PromptDraft } from "../hooks/catalogue.ts";
import { t } from "../i18n.ts";
import { ModelError, type ModelFault } from "../model/model-error.ts";
import type { ModelReply } from "../model/provider.ts";
import type { PromptOptions, TurnResult } from "../plugins/scope.ts";
import { addUsage, NO_USAGE, type ToolUseBlock, textBlock, textOf } from "../session/content.ts";
import type { NodeId } from "../session/nodes.ts";
import { BoundedText } from "../shell/bounded-text.ts";
import { addLiveOutput, type Live, type LiveCall } from "./live.ts";
import { loggable, logResult } from "./log-result.ts";
import { PartialLog } from "./partial-log.ts";
import { buildRequest, logStandingContext } from "./request.ts";
import type { Runner } from "./runner.ts";
import { callTool } from "./tool-pipeline.ts";

/** How often in a row a turn goes on after a reply that was cut off or paused, or that a plugin would not let end. */
const MAX_CONTINUATIONS = 8;
const SHELL_OUTPUT_LIMIT = 30_000;
const CUT_OFF =
  "Your reply was cut off by a length limit, and any tool call that you were writing was dropped. " +
  "Go on from where it stopped, in smaller pieces.";

type Ending = TurnResult["ended"];

/** One prompt, and the requests and tool calls that follow from it. */
export class Turn {
  readonly #runner: Runner;
  readonly #live: Live;
  readonly #signal: AbortSignal;
  readonly #options: PromptOptions;
  readonly #result: Omit<TurnResult, "ended" | "error" | "durationMs"> = {
    text: "",
    stop: undefined,
    requests: 0,
    usage: NO_USAGE,
    cost: 0,
    denials: [],
  };
  /** The node of its prompt, once that is logged. */
  promptId: NodeId | undefined;

  constructor(runner: Runner, live: Live, signal: AbortSignal, options: PromptOptions) {
    this.#runner = runner;
    this.#live = live;
    this.#signal = signal;
    this.#options = options;
  }

  /** Adds a request that was made on its behalf, a subagent's or a compaction's too. */
  count({ usage, cost }: Pick<ModelReply, "usage" | "cost">): void {
    this.#result.usage = addUsage(this.#result.usage, usage);
    this.#result.cost += cost ?? 0;
  }

  runPrompt(text: string, typed: boolean): Promise<TurnResult> {
    return this.#run(async () => {
      const { hooks } = this.#runner;
      const given = { text, content: this.#options.content ?? [textBlock(text)], typed };
      const draft = await untilAborted(hooks.promptSubmit.call(given, this.#runner), this.#signal);
      if (draft.refusal !== undefined) throw new UserError(draft.refusal);
      if (draft.content.every((block) => block.type === "text" && !block.text.trim())) {
        throw new UserError(t("The prompt is empty.", "提示词为空。"));
      }
      await untilAborted(hooks.turnStart.call(draft, this.#runner), this.#signal);
      await untilAborted(logStandingContext(this.#runner), this.#signal);
      await this.#logPrompt(draft, undefined);
      return this.#converse();
    });
  }

  /** A `!command`: the user's own, so it needs neither approval nor the model. */
  runShell(command: string): Promise<TurnResult> {
    return this.#run(async () => {
      const runner = this.#runner;
      const signal = this.#signal;
      const content = [textBlock(`I ran this command myself:\n${command}\nIts output follows.`)];
      const id = `shell_${await this.#logPrompt({ text: `!${command}`, content, typed: true }, true)}`;
      const title = oneLine(runner.clean(command));
      const call: LiveCall = { tool: "Bash", title, startedAt: Date.now(), waiting: false, output: "" };
      this.#live.calls.set(id, call);
      const ends = new BoundedText(SHELL_OUTPUT_LIMIT);
      const onOutput = (text: string): void => {
        ends.add(text);
        addLiveOutput(call, text);
        runner.streamed.emit(undefined);
      };
      const { ended, exitCode, output } = await runner.timeline.step(
        { toolUseId: id, tool: call.tool, title, command: runner.clean(command), paths: undefined, signal },
        () => runner.exec(command, { signal, onOutput }),
      );
      const status = exitCode === 0 ? "" : `\n[${ended === "exited" ? `Exit status ${exitCode}` : ended}]`;
      this.#result.text = runner.clean(ends.toString().trimEnd() + status);
      const whole = ends.omitted > 0 ? output : undefined;
      await logResult(runner, { id, ...call }, { content: this.#result.text, isError: exitCode !== 0, whole });
      return signal.aborted ? "interrupted" : "done";
    });
  }

  async #run(work: () => Promise<Ending>): Promise<TurnResult> {
    let ended: Ending;
    let error: string | undefined;
    try {
      const { session, timeline, opened, runtime, parent } = this.#runner;
      session.requireWritable();
      await untilAborted(Promise.all([opened, runtime.plugins.settled]), this.#signal);
      // What a full disk kept out of the log comes first.
      session.endPartialReply();
      await untilAborted(timeline.catchUp(), this.#signal);
      ended = await work().finally(() => (parent ? undefined : timeline.settle()));
    } catch (thrown) {
      ended = this.#signal.aborted && thrown === this.#signal.reason ? "interrupted" : "failed";
      if (ended === "failed") error = this.#runner.clean(describeError(thrown));
    }
    return { ...this.#result, ended, error, durationMs: Date.now() - this.#live.startedAt };
  }

  async #logPrompt(draft: PromptDraft, shell: true | undefined): Promise<NodeId> {
    const runner = this.#runner;
    const text = runner.clean(draft.text);
    const body = { text, content: await loggable(runner, draft.content) };
    // A branch has its parent's title only until it has a prompt of its own.
    const untitled = !runner.session.meta.title || (runner.session.prompts === 0 && !runner.parent);
    if (untitled && !shell) runner.session.setMeta({ title: oneLine(text, 60) });
    if (runner.session.meta.archived) runner.session.setMeta({ archived: false });
    this.#live.prompt = undefined;
    const { id } = runner.session.add({ kind: "prompt", title: oneLine(text), shell, body });
    this.promptId = id;
    if (!runner.parent) runner.timeline.checkpoint({ id });
    return id;
  }

  async #converse(): Promise<Ending> {
    const runner = this.#runner;
    for (let continuations = 0, repeats = 0; ;) {
      this.#signal.throwIfAborted();
      if (this.#result.requests >= (this.#options.maxTurns ?? Number.POSITIVE_INFINITY)) return "maxTurns";
      const { content, stop } = await this.#nextReply();
      const calls = content.filter((block) => block.type === "tool_use");
      if (!(await this.#runCalls(calls))) return "interrupted";

      const cutOff = stop === "max_tokens" || stop === "model_context_window_exceeded";
      if (cutOff || stop === "pause_turn") {
        if (++continuations > MAX_CONTINUATIONS) {
          throw new UserError(
            t(`The reply keeps stopping early (${stop}).`, `回复反复提前中止（${stop}）。`),
            t("Ask for less at a time, or /compact.", "请缩小每次请求的范围，或使用 /compact。"),
          );
        }
        if (stop === "model_context_window_exceeded")
          await autoCompact(runner, { signal: this.#signal, overflowed: true });
        if (cutOff) runner.note(CUT_OFF, { source: "agent" });
        continue;
      }
      continuations = 0;
      if (calls.length > 0) continue;

      const stopping = { text: this.#result.text, repeats: repeats++ };
      const more = await untilAborted(runner.hooks.beforeStop.call(stopping, runner), this.#signal);
      if (!more || repeats > MAX_CONTINUATIONS) return "done";
      runner.note(more, { source: "beforeStop" });
    }
  }

  /** Each fault that a changed request can cure gets one more try. */
  async #nextReply(): Promise<ModelReply> {
    const runner = this.#runner;
    const signal = this.#signal;
    await autoCompact(runner, { signal, overflowed: false });
    for (const tried = new Set<ModelFault>(); ;) {
      await untilAborted(logStandingContext(runner), signal);
      try {
        return await this.#stream();
      } catch (error) {
        if (!(error instanceof ModelError) || tried.has(error.fault)) throw error;
        tried.add(error.fault);
        if (error.fault === "thinkingRejected") runner.session.add({ kind: "omit", blocks: "thinking", body: {} });
        else if (error.fault === "imageRejected") {
          runner.session.add({ kind: "omit", blocks: "images", body: {} });
          runner.notify(t(`Images were set aside: ${error.message}`, `已略去图片：${error.message}`), "warning");
        } else if (error.fault !== "tooLong" || !(await autoCompact(runner, { signal, overflowed: true }))) throw error;
      }
    }
  }

  async #stream(): Promise<ModelReply> {
    const runner = this.#runner;
    const request = await untilAborted(buildRequest(runner, this.#options.model ?? runner.model), this.#signal);
    const partial = new PartialLog(runner, request.model);
    let reply: ModelReply;
    try {
      reply = await runner.send(request, {
        signal: this.#signal,
        onEvent: (event) => {
          this.#live.take(event);
          partial.take(event);
          runner.streamed.emit(event);
        },
      });
    } catch (error) {
      partial.keep();
      throw error;
    } finally {
      partial.stop();
      this.#live.clearReply();
    }

    const { model, stop, usage, content } = reply;
    this.#result.requests++;
    this.#result.stop = stop;
    if (stop === "refusal" || stop === "schema_enforcement_failed") {
      partial.discard();
      const why = reply.stopDetails ?? stop;
      throw new UserError(
        t(`The model gave no usable reply: ${why}`, `模型未给出可用的回复：${why}`),
        t("Reword the prompt, or rewind to before what caused it.", "请改写提示词，或回退到引起问题的内容之前。"),
      );
    }
    this.#result.text = textOf(content);
    if (content.some((block) => block.type !== "thinking" && block.type !== "redacted_thinking")) {
      runner.session.add({ kind: "reply", model, stop, usage, body: { content } });
    }
    return reply;
  }

  /** Neighbouring calls that only read run together. Gives false if the turn is to end. */
  async #runCalls(calls: readonly ToolUseBlock[]): Promise<boolean> {
    const runner = this.#runner;
    const reads = (call: ToolUseBlock | undefined): boolean => runner.tools.get(call?.name ?? "")?.effect === "read";
    const refused = new AbortController();
    const signal = AbortSignal.any([this.#signal, refused.signal]);
    const runCall = async ({ id, name: tool, input }: ToolUseBlock): Promise<void> => {
      const { title, output, denied } = await callTool(runner, { id, tool, input }, signal);
      if (denied) this.#result.denials.push({ id, tool, input });
      if (denied === "stop") refused.abort();
      await logResult(runner, { id, tool, title }, output);
    };
    const batches: ToolUseBlock[][] = [];
    for (const call of calls) {
      const last = batches.at(-1);
      if (last && reads(call) && reads(last[0])) last.push(call);
      else batches.push([call]);
    }
    for (const batch of batches) await Promise.all(batch.map(runCall));
    return !signal.aborted;
  }
}
