import type { Tool, ToolOutput } from "../agent/tool.ts";
import type { Compactor } from "../compaction/types.ts";
import type { ModelRequest, Provider } from "../model/provider.ts";
import type { Approval, PermissionRequest, Verdict } from "../permissions/types.ts";
import type { Command } from "../plugins/command.ts";
import type { Scope, TurnResult } from "../plugins/scope.ts";
import type { KeyBinding, StatusItem, ToolRenderer, View } from "../plugins/ui-api.ts";
import type { RetentionPolicy } from "../retention/types.ts";
import type { InputBlock, ToolInput } from "../session/content.ts";
import type { SessionNode } from "../session/nodes.ts";
import type { ShellSpawn } from "../shell/types.ts";
import type { SnapshotRules } from "../snapshot/types.ts";
import type { MoveResult, Plan, Point } from "../timeline/types.ts";
import { CollectHook, DecideHook, type HookEvents, NotifyHook, TransformHook } from "./hook.ts";
export interface PromptDraft {
  /** What the transcript shows. */
  text: string;
  /** What the model gets. */
  content: InputBlock[];
  /** The user typed it. Otherwise a plugin sent it. */
  typed: boolean;
  /** Set it to refuse the prompt, with this reason. */
  refusal?: string;
}
export interface ToolUse {
  id: string;
  tool: string;
  input: ToolInput;
}
export type RequestOptions = Pick<ModelRequest, "model" | "effort" | "maxTokens">;
export type OpenReason = "startup" | "resume" | "clear" | "fork";
export interface Hooks {
  /** The tools that the model may call. Of two with one name, the later is used. */
  tools: CollectHook<Tool>;
  /** Where requests go. The last one is used. */
  providers: CollectHook<Provider>;
  /** The strategies that `compaction.strategy` can name. */
  compactors: CollectHook<Compactor>;
  /** Policies that vote on which sessions keep their snapshots. */
  retentionPolicies: CollectHook<RetentionPolicy>;
  /** The command table. */
  commands: CollectHook<Command>;
  /** The default keys, which the `keybindings` setting overrides. */
  keybindings: CollectHook<KeyBinding>;
  /** Side panels and pages. */
  views: CollectHook<View>;
  /** The parts of the status line. */
  statusItems: CollectHook<StatusItem>;
  /** How a tool's result is shown. */
  toolRenderers: CollectHook<ToolRenderer>;
  /** The system prompt of a new session. It is logged and replayed, so use `reminders` for what changes. */
  systemPrompt: TransformHook<string, Scope>;
  /** Texts, by name, that the model must have. Each is appended when it changes or a compaction drops it. Runs before every request. */
  reminders: TransformHook<Readonly<Record<string, string>>, Scope>;
  /** A prompt before it is logged. */
  promptSubmit: TransformHook<PromptDraft, Scope>;
  /** The model, effort and output limit of a request. */
  requestOptions: TransformHook<RequestOptions, Scope>;
  /** A call's input, before it is checked. A failing tap refuses the call. */
  toolInput: TransformHook<ToolUse, Scope>;
  /** A call's result, before it is logged. */
  toolResult: TransformHook<
    ToolUse & {
      output: ToolOutput;
    },
    Scope
  >;
  /** The verdict on a call. The strictest answer wins, and a failing tap refuses the call. */
  permission: TransformHook<
    PermissionRequest & {
      id: string;
      verdict: Verdict;
    },
    Scope
  >;
  /** What is captured in a folder, asked when it is first tracked. */
  snapshotRules: TransformHook<
    Partial<SnapshotRules>,
    {
      folder: string;
    }
  >;
  /** A command about to start. A failing tap refuses it. */
  shellSpawn: TransformHook<ShellSpawn, Scope>;
  /** Answer with a reason to refuse a rewind, undo, redo or merge. A failing tap refuses it too. */
  beforeMove: DecideHook<Plan, Scope, string>;
  /** Answer to overrule the threshold of automatic compaction. */
  shouldCompact: DecideHook<
    {
      tokens: number;
      window: number;
    },
    Scope,
    boolean
  >;
  /** Answer with a note to keep the agent working. `repeats` counts such answers in this turn. */
  beforeStop: DecideHook<
    {
      text: string;
      repeats: number;
    },
    Scope,
    string
  >;
  /** A session was opened. Its first turn waits for this; the screen does not. */
  sessionOpen: NotifyHook<
    {
      reason: OpenReason;
    },
    Scope
  >;
  /** A session is about to close. */
  sessionClose: NotifyHook<undefined, Scope>;
  /** A prompt is about to be logged and sent. Tools added now are in its first request. */
  turnStart: NotifyHook<PromptDraft, Scope>;
  /** A turn is over, however it ended. */
  turnEnd: NotifyHook<TurnResult, Scope>;
  /** A call is waiting for the user. */
  approvalNeeded: NotifyHook<Approval, Scope>;
  /** A prompt's snapshot, or a bookmark, is stored. */
  checkpoint: NotifyHook<Point, Scope>;
  /** A rewind, undo, redo or merge was applied. */
  moved: NotifyHook<MoveResult, Scope>;
  /** A branch was made from this session. */
  forked: NotifyHook<
    {
      branch: Scope;
    },
    Scope
  >;
  /** A compaction was logged. */
  compacted: NotifyHook<SessionNode<"compaction">, Scope>;
  /** A branch's new folder holds its files, and can be set up. */
  workspacePrepare: NotifyHook<
    {
      folder: string;
      source: string;
    },
    Scope
  >;
}
export declare function createHooks(events: HookEvents): Hooks;
