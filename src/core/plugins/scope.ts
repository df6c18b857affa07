import type { Tool, ToolOutput } from "../agent/tool.ts";
import type { CompactOptions } from "../compaction/types.ts";
import type { SettingsStore } from "../config/store.ts";
import type { Effort, ModelReply, ModelRequest, Provider, StreamOptions } from "../model/provider.ts";
import type { PermissionGate } from "../permissions/gate.ts";
import type { InputBlock, ToolInput, Usage } from "../session/content.ts";
import type { SessionSummary } from "../session/listing.ts";
import type { SessionNode } from "../session/nodes.ts";
import type { Project } from "../session/project.ts";
import type { SessionMeta } from "../session/records.ts";
import type { Session } from "../session/session.ts";
import type { ExecOptions, ExecResult } from "../shell/types.ts";
import type { Subscribable } from "../signal.ts";
import type { Timeline } from "../timeline/timeline.ts";
import type { ForkOptions } from "../timeline/types.ts";
import type { Command, CommandOutput } from "./command.ts";
import type { SessionUi, Tone } from "./ui-api.ts";

/** "done" and "failed" tell how the last turn ended; "waiting" is a turn that needs an answer from the user. */
export type SessionStatus = "idle" | "running" | "waiting" | "done" | "failed";

export interface PromptOptions {
  /** What the model gets in place of the text. */
  content?: InputBlock[];
  /** For this turn only. */
  model?: string;
  /** The most requests that the turn may make. */
  maxTurns?: number;
  signal?: AbortSignal;
}

export interface TurnResult {
  ended: "done" | "interrupted" | "failed" | "maxTurns";
  /** The text of the last reply. */
  text: string;
  /** Why it failed, with a hint. */
  error: string | undefined;
  /** The API's stop reason for the last reply. */
  stop: string | undefined;
  requests: number;
  usage: Usage;
  /** In US dollars. */
  cost: number;
  durationMs: number;
  /** The calls that were not permitted. */
  denials: { id: string; tool: string; input: ToolInput }[];
}

export interface SubagentOptions extends Omit<PromptOptions, "content"> {
  name: string;
  prompt: string;
  /** Added to the system prompt. */
  system?: string;
  /** Whether it gets the tool of this name; all of them by default. */
  tools?(name: string): boolean;
  /** Gets a line for each call that it makes. */
  onProgress?(line: string): void;
}

/** One open session and its folder. Tools, commands and hooks get the one that they are called for. */
export interface Scope {
  readonly id: string;
  /** Its name, or else its title; empty before its first prompt. */
  readonly name: string;
  /** The folder that its tools work in. */
  readonly workspace: string;
  readonly project: Project;
  readonly settings: SettingsStore;
  readonly sessions: Sessions;
  /** The conversation's log and nodes. */
  readonly session: Session;
  /** Checkpoints, rewind, diff and merge. */
  readonly timeline: Timeline;
  readonly permissions: PermissionGate;
  /** The tools that its model may call, by name. */
  readonly tools: ReadonlyMap<string, Tool>;
  readonly status: SessionStatus;
  /** Its log, status, queue or mode changed. */
  readonly changed: Subscribable;
  /** The pane that shows it, if there is one. */
  readonly ui: SessionUi | undefined;
  readonly provider: Provider;
  /** As the user gave it, so it may be an alias. Setting it is logged. */
  model: string;
  effort: Effort | undefined;

  /** Runs a turn, after the one in progress. It does not throw: the result says how it ended. */
  prompt(text: string, options?: PromptOptions): Promise<TurnResult>;
  interrupt(): void;
  /** Runs a command by its id or alias. */
  command(command: string | Command, args?: string): Promise<CommandOutput>;
  /** Tells the model something with its next request. A quiet note is left out of the transcript. */
  note(text: string, options: { source: string; quiet?: boolean }): void;
  /** Tells the user something: in the pane, or on standard error. */
  notify(message: string, tone?: Tone): void;
  /** Asks the user during a turn. The session shows as waiting, and the question waits until a pane shows it. */
  ask<T>(question: (ui: SessionUi, signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T>;
  /** The newest value stored under `key` on the live path, so it follows rewinds and forks. */
  getState(key: string): unknown;
  /** `value` must be JSON. */
  setState(key: string, value: unknown): void;

  /** An absolute path. `~` is expanded, and in a branch's own folder the parent's paths lead to the branch. */
  resolve(path: string): string;
  /** Runs a shell command in the workspace, without asking. */
  exec(command: string, options?: ExecOptions): Promise<ExecResult>;
  /** Calls a tool as the model would, with its permission check and checkpoint. The call is not logged. */
  runTool(name: string, input: ToolInput, signal?: AbortSignal): Promise<ToolOutput>;

  /** Opens a new branch of this session. */
  fork(options?: ForkOptions): Promise<Scope>;
  /** Runs a turn in a fresh conversation in this folder. Its changes rewind with this session's prompt. */
  subagent(options: SubagentOptions): Promise<TurnResult>;
  compact(options?: CompactOptions): Promise<SessionNode<"compaction">>;
  /** The request that would be sent now. */
  request(): Promise<ModelRequest>;
  /** Sends a request and counts its cost. The reply is not logged. */
  send(request: ModelRequest, options?: Partial<StreamOptions>): Promise<ModelReply>;
  /** Interrupts it and releases its log. */
  close(): Promise<void>;
}

/** The stored and open sessions. */
export interface Sessions {
  readonly opened: readonly Scope[];
  /** A session opened, closed or changed. */
  readonly changed: Subscribable;
  /**
   * Newest first: every kind of session of this project, or with `all` of every project. Deleted ones are left out.
   * `quick` may miss a change to a session that is not open anywhere.
   */
  list(options?: { all?: boolean; quick?: boolean }): readonly SessionSummary[];
  /** The sessions that an id, the start of an id, or a name can mean. This project's hide those of others. */
  find(reference: string): readonly SessionSummary[];
  /** The sessions whose text holds `text`, as they are found. */
  search(text: string, signal?: AbortSignal): AsyncIterable<{ id: string; excerpt: string }>;
  /** The session's log, to read only. */
  read(id: string): Session;
  /** Gives the open one if it is open here. Throws a SessionBusyError if another process has it, unless `readOnly`. */
  open(id: string, options?: { readOnly?: boolean }): Promise<Scope>;
  create(options?: { id?: string; workspace?: string; meta?: SessionMeta }): Promise<Scope>;
  /** Renames, pins, archives or deletes a session, open or not. */
  update(id: string, meta: SessionMeta): void;
}
