import { isAbsolute, join, relative, resolve } from "node:path";
import { compact } from "../compaction/compact.ts";
import type { CompactOptions } from "../compaction/types.ts";
import type { SettingsStore } from "../config/store.ts";
import { UserError } from "../errors.ts";
import type { Hooks } from "../hooks/catalogue.ts";
import { labelText } from "../i18n.ts";
import {
  EFFORTS,
  type Effort,
  type ModelReply,
  type ModelRequest,
  type Provider,
  type StreamEvent,
  type StreamOptions,
} from "../model/provider.ts";
import type { PermissionGate } from "../permissions/gate.ts";
import { expandHome, isWithin } from "../permissions/real-path.ts";
import type { Command, CommandOutput } from "../plugins/command.ts";
import type { PromptOptions, Scope, SessionStatus, SubagentOptions, TurnResult } from "../plugins/scope.ts";
import type { SessionUi, Tone } from "../plugins/ui-api.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { SessionRegistry } from "../runtime/sessions.ts";
import type { ToolInput } from "../session/content.ts";
import { displayName } from "../session/listing.ts";
import type { SessionNode } from "../session/nodes.ts";
import type { Project } from "../session/project.ts";
import type { Session } from "../session/session.ts";
import { Shell } from "../shell/run.ts";
import type { ExecOptions, ExecResult } from "../shell/types.ts";
import { Signal } from "../signal.ts";
import type { SnapshotRules } from "../snapshot/types.ts";
import type { Timeline } from "../timeline/timeline.ts";
import type { ForkOptions } from "../timeline/types.ts";
import { askWhereShown } from "./ask-where-shown.ts";
import { gateFor } from "./gate-for.ts";
import { findCommand, type Input, InputQueue } from "./input.ts";
import { Live } from "./live.ts";
import { buildRequest } from "./request.ts";
import { runSubagent } from "./subagent.ts";
import { timelineFor } from "./timeline-for.ts";
import type { Tool, ToolOutput } from "./tool.ts";
import { callTool } from "./tool-pipeline.ts";
import { Turn } from "./turn.ts";

export interface SubagentRole {
  parent: Runner;
  system: string;
  tools: SubagentOptions["tools"];
}

/** One open session. Plugins know it as a Scope; the screen also reads its live turn and feeds its queue. */
export class Runner implements Scope {
  readonly runtime: Runtime;
  readonly session: Session;
  readonly timeline: Timeline;
  readonly permissions: PermissionGate;
  readonly queue = new InputQueue(this);
  /** Its log, status, queue, mode or pane changed. */
  readonly changed = new Signal();
  /** More of `live` has arrived: an event of the reply, or with undefined a tool's output. */
  readonly streamed = new Signal<StreamEvent | undefined>();
  /** Settles once the `sessionOpen` hook has run. */
  opened: Promise<void> = Promise.resolve();
  /** The turn that is running. */
  live: Live | undefined;
  /** How the last turn ended. */
  lastTurn: TurnResult | undefined;
  readonly #role: SubagentRole | undefined;
  readonly #shell: Shell;
  #ui: SessionUi | undefined;
  #turn: Turn | undefined;
  #interruption = new AbortController();
  #lastInLine: Promise<unknown> | undefined;
  #questions = 0;
  #calls = 0;
  #jobs = 0;
  #closing: Promise<void> | undefined;

  constructor(runtime: Runtime, session: Session, rules: Partial<SnapshotRules>, role?: SubagentRole) {
    const { settings, hooks, options } = runtime;
    this.runtime = runtime;
    this.session = session;
    this.#role = role;
    this.timeline = role?.parent.timeline ?? timelineFor(this, rules);
    this.permissions = gateFor(this);
    this.#shell = new Shell({
      workspace: () => this.workspace,
      env: options.env,
      settings,
      prepare: (spawn) => hooks.shellSpawn.call(spawn, this),
    });
    session.changed.subscribe(({ type }) => (type === "partial" ? undefined : this.changed.emit()));
  }

  get id(): string {
    return this.session.id;
  }

  get name(): string {
    return displayName(this.session.meta);
  }

  get workspace(): string {
    return this.session.workspace;
  }

  get project(): Project {
    return this.runtime.project;
  }

  get settings(): SettingsStore {
    return this.runtime.settings;
  }

  get sessions(): SessionRegistry {
    return this.runtime.sessions;
  }

  get hooks(): Hooks {
    return this.runtime.hooks;
  }

  get provider(): Provider {
    return this.runtime.provider;
  }

  get commands(): readonly Command[] {
    return this.runtime.commands;
  }

  /** The session whose subagent this is. */
  get parent(): Runner | undefined {
    return this.#role?.parent;
  }

  get tools(): ReadonlyMap<string, Tool> {
    const allowed = this.#role?.tools;
    return allowed ? new Map([...this.runtime.tools].filter(([name]) => allowed(name))) : this.runtime.tools;
  }

  get extraSystemPrompt(): string {
    return [this.runtime.options.appendSystemPrompt, this.#role?.system].filter(Boolean).join("\n\n").trim();
  }

  get model(): string {
    return this.session.meta.model ?? this.runtime.defaultModel;
  }

  set model(model: string) {
    this.session.setMeta({ model });
  }

  get effort(): Effort | undefined {
    const { effort = this.settings.current.effort } = this.session.meta;
    return EFFORTS.find((known) => known === effort);
  }

  set effort(effort: Effort | undefined) {
    this.session.setMeta({ effort: effort ?? "default" });
  }

  get ui(): SessionUi | undefined {
    return this.#ui;
  }

  set ui(ui: SessionUi | undefined) {
    this.#ui = ui;
    this.changed.emit();
  }

  get status(): SessionStatus {
    if (this.live) return this.#questions > 0 ? "waiting" : "running";
    if (this.lastTurn?.ended === "failed") return "failed";
    return this.lastTurn?.ended === "done" ? "done" : "idle";
  }

  /** A turn is running or about to. */
  get busy(): boolean {
    return this.#lastInLine !== undefined;
  }

  /** A turn, a command or a request is under way, so a detached host should stay. */
  get working(): boolean {
    return this.busy || this.#jobs > 0;
  }

  async idle(): Promise<void> {
    while (this.#lastInLine) await this.#lastInLine;
  }

  prompt(text: string, options: PromptOptions = {}): Promise<TurnResult> {
    return this.#takeTurn(text, options, (turn) => turn.runPrompt(text, false));
  }

  /** Runs what the user entered. `unsent` means that it is not on the live path, and belongs back in the input. */
  async runTyped(input: Exclude<Input, { kind: "command" }>): Promise<TurnResult & { unsent: boolean }> {
    let unsent = false;
    const text = input.kind === "shell" ? `!${input.command}` : input.text;
    const result = await this.#takeTurn(text, { maxTurns: this.runtime.options.maxTurns }, async (turn) => {
      const result = await (input.kind === "shell" ? turn.runShell(input.command) : turn.runPrompt(text, true));
      const last = this.session.live.at(-1);
      const unanswered = this.ui !== undefined && result.ended === "failed" && last && last.id === turn.promptId;
      if (unanswered) this.session.append({ type: "head", node: last.parent });
      unsent = unanswered || turn.promptId === undefined;
      return result;
    });
    return { ...result, unsent };
  }

  interrupt(): void {
    this.#interruption.abort();
    this.#interruption = new AbortController();
  }

  /** Says what is holding the turn up. */
  setActivity(activity: string | undefined): void {
    if (this.live) this.live.activity = activity;
    this.changed.emit();
  }

  async command(name: string | Command, args = ""): Promise<CommandOutput> {
    const command = typeof name === "string" ? findCommand(this.commands, name) : name;
    const reason = command.unavailable?.(this);
    if (reason !== undefined) throw new UserError(labelText(reason));
    return (await command.run(command.takesKeys ? args : this.clean(args), this)) ?? undefined;
  }

  /** Asks in whichever pane shows the session, for as long as it takes one to. */
  async ask<T>(question: (ui: SessionUi, signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
    this.#questions++;
    this.changed.emit();
    try {
      return await (this.parent ? this.parent.ask(question, signal) : askWhereShown(this, question, signal));
    } finally {
      this.#questions--;
      this.changed.emit();
    }
  }

  note(text: string, { source, quiet }: { source: string; quiet?: boolean }): void {
    this.session.add({ kind: "note", source, quiet, body: { text: this.clean(text) } });
  }

  notify(message: string, tone?: Tone): void {
    (this.ui ?? this.parent ?? this.runtime).notify(this.clean(message), tone);
  }

  clean(text: string): string {
    return this.runtime.clean(text);
  }

  getState(key: string): unknown {
    return this.session.live.data.get(key)?.body.value;
  }

  setState(key: string, value: unknown): void {
    // A copy, so that changing the value afterwards cannot change the past.
    this.session.add({ kind: "data", key, body: { value: JSON.parse(JSON.stringify(value ?? null)) } });
  }

  resolve(path: string): string {
    const given = expandHome(path);
    const absolute = resolve(this.workspace, given);
    if (!isAbsolute(given) || isWithin(this.workspace, absolute)) return absolute;
    const former = this.timeline.formerFolders().find((folder) => isWithin(folder, absolute));
    return former ? join(this.workspace, relative(former, absolute)) : absolute;
  }

  async exec(command: string, options?: ExecOptions): Promise<ExecResult> {
    await this.timeline.folder?.ready;
    return this.#job(this.#shell.run(command, options));
  }

  async runTool(tool: string, input: ToolInput, signal: AbortSignal = this.#interruption.signal): Promise<ToolOutput> {
    const id = `direct_${Date.now()}_${this.#calls++}`;
    const { output } = await callTool(this, { id, tool, input }, signal);
    this.live?.calls.delete(id);
    return output;
  }

  async fork(options?: ForkOptions): Promise<Runner> {
    const { session, folder } = await this.timeline.fork(options);
    const branch = await this.sessions.adopt(session, "fork", { folder });
    await this.hooks.forked.call({ branch }, this);
    return branch;
  }

  subagent(options: SubagentOptions): Promise<TurnResult> {
    return runSubagent(this, { signal: this.#interruption.signal, ...options });
  }

  compact(options: CompactOptions = {}): Promise<SessionNode<"compaction">> {
    return compact(this, { ...options, signal: options.signal ?? this.#interruption.signal });
  }

  request(): Promise<ModelRequest> {
    return buildRequest(this, this.model);
  }

  async send(request: ModelRequest, options: Partial<StreamOptions> = {}): Promise<ModelReply> {
    const { signal = this.#interruption.signal, onEvent = (): void => undefined } = options;
    const reply = await this.#job(this.provider.stream(request, { signal, onEvent }));
    this.logSpend(reply);
    return reply;
  }

  logSpend({ model, usage, cost }: Pick<ModelReply, "model" | "usage" | "cost">): void {
    this.#turn?.count({ usage, cost });
    this.session.append({ type: "spend", at: Date.now(), model, usage, cost });
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  #job<T>(work: Promise<T>): Promise<T> {
    this.#jobs++;
    return work.finally(() => {
      this.#jobs--;
      if (!this.working) this.changed.emit();
    });
  }

  async #close(): Promise<void> {
    this.queue.takeBack();
    this.interrupt();
    try {
      await this.idle();
      await this.hooks.sessionClose.call(undefined, this);
      await this.#shell.close();
      // No later launch can take a checkpoint's snapshot, and a script goes on to use the branch's folder.
      const owes = this.timeline.ranSteps || this.timeline.folder !== undefined;
      const patient = owes && !this.runtime.interactive && this.lastTurn?.ended !== "interrupted";
      if (!this.parent) await this.timeline.close(patient ? this.#interruption.signal : undefined);
    } finally {
      this.sessions.release(this);
    }
  }

  async #takeTurn(text: string, options: PromptOptions, run: (turn: Turn) => Promise<TurnResult>): Promise<TurnResult> {
    const signal = AbortSignal.any([this.#interruption.signal, ...(options.signal ? [options.signal] : [])]);
    const start = async (): Promise<TurnResult> => {
      this.live = Object.assign(new Live(), { prompt: text });
      this.#turn = new Turn(this, this.live, signal, options);
      this.#shell.standBy();
      this.changed.emit();
      try {
        this.lastTurn = await run(this.#turn);
        return this.lastTurn;
      } finally {
        this.live = undefined;
        this.#turn = undefined;
      }
    };
    const running = this.#lastInLine ? this.#lastInLine.then(start) : start();
    const place = Promise.allSettled([running]).then(() => {
      if (this.#lastInLine === place) this.#lastInLine = undefined;
      this.changed.emit();
    });
    this.#lastInLine = place;
    await place;
    const result = await running;
    await this.hooks.turnEnd.call(result, this);
    return result;
  }
}
