import * as v from "valibot";
import { InputBlock, Message, ReplyBlock, ToolSpec, Usage } from "./content.ts";

// A conversation is a tree of immutable nodes. Each has a small head, which is parsed when the session opens,
// and a body, which is parsed when it is first read. Lists and totals should read heads only.

export type NodeId = string;

const link = { type: v.literal("node"), id: v.string(), parent: v.nullable(v.string()), at: v.number() };

export const NODE_HEADS = {
  /** The system prompt and tool list from here on. A later one on the path voids the thinking before it. */
  setup: v.object({ ...link, kind: v.literal("setup") }),
  /** `title` is the start of the text, on one line. `shell` marks a `!command`. */
  prompt: v.object({ ...link, kind: v.literal("prompt"), title: v.string(), shell: v.optional(v.boolean()) }),
  /** `stop` is the API's stop reason, or "interrupted" for a reply that was cut short here. */
  reply: v.object({ ...link, kind: v.literal("reply"), model: v.string(), stop: v.string(), usage: v.optional(Usage) }),
  result: v.object({
    ...link,
    kind: v.literal("result"),
    toolUseId: v.string(),
    tool: v.string(),
    title: v.string(),
    isError: v.boolean(),
  }),
  /** Text for the model from the program. A `quiet` one is left out of the transcript. */
  note: v.object({ ...link, kind: v.literal("note"), source: v.string(), quiet: v.optional(v.boolean()) }),
  /** The model sees `replacement` in place of the nodes `from` to `to`, both included. */
  compaction: v.object({
    ...link,
    kind: v.literal("compaction"),
    from: v.string(),
    to: v.string(),
    strategy: v.string(),
    tokensBefore: v.number(),
    tokensAfter: v.number(),
  }),
  /** The API rejected earlier blocks of this kind, so they are no longer sent. */
  omit: v.object({ ...link, kind: v.literal("omit"), blocks: v.picklist(["thinking", "images"]) }),
  /** Plugin state, which follows rewinds and forks. The model never sees it. */
  data: v.object({ ...link, kind: v.literal("data"), key: v.string() }),
};

export const NODE_BODIES = {
  setup: v.object({ system: v.string(), tools: v.array(ToolSpec) }),
  /** `text` is what the user typed; `content` is what the model gets. */
  prompt: v.object({ text: v.string(), content: v.array(InputBlock) }),
  reply: v.object({ content: v.array(ReplyBlock) }),
  /** `diff` and `shown` (in place of `content`) are for the screen. `output` names the stored whole of a result that was cut. */
  result: v.object({
    content: v.array(InputBlock),
    diff: v.optional(v.string()),
    shown: v.optional(v.string()),
    output: v.optional(v.string()),
  }),
  note: v.object({ text: v.string() }),
  compaction: v.object({ replacement: v.array(Message) }),
  omit: v.object({}),
  data: v.object({ value: v.unknown() }),
};

export type NodeKind = keyof typeof NODE_HEADS;
export type NodeHead<K extends NodeKind = NodeKind> = v.InferOutput<(typeof NODE_HEADS)[K]>;
export type NodeBody<K extends NodeKind = NodeKind> = v.InferOutput<(typeof NODE_BODIES)[K]>;

export type SessionNode<K extends NodeKind = NodeKind> = {
  [P in K]: Readonly<NodeHead<P>> & { readonly body: NodeBody<P> };
}[K];

/** A node before the session gives it an id, a parent and a time. */
export type NodeDraft<K extends NodeKind = NodeKind> = {
  [P in K]: Omit<NodeHead<P>, keyof typeof link> & { body: NodeBody<P> };
}[K];
