import { createHash } from "node:crypto";
import * as v from "valibot";
import { summaryBlock } from "../compaction/summary.ts";
import { UserError } from "../errors.ts";
import { formatBytes, oneLine } from "../format.ts";
import { t } from "../i18n.ts";
import { InputBlock, ReplyBlock, type ToolUseBlock, textBlock, textOf } from "../session/content.ts";
import type { NodeDraft, NodeId, NodeKind, SessionNode } from "../session/nodes.ts";
import { resultBody, storeImage } from "../session/store-blocks.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Spool, Spooled } from "./spool.ts";
import type { Link, Transcript } from "./transcript.ts";

const ToolResult = v.object({
  type: v.literal("tool_result"),
  tool_use_id: v.string(),
  content: v.optional(v.union([v.string(), v.array(v.unknown())]), ""),
  is_error: v.optional(v.boolean()),
});

/** What Claude Code logs as the user's words although nobody said it to the model as a prompt. */
const NOT_A_PROMPT = /^\s*(<(local-command-|bash-std|task-notification|system-reminder)|\[Request interrupted)/;

/** Of a prompt or a reply, without its images. It is more than the largest context window holds. */
const MAX_MESSAGE_BYTES = 10 * 2 ** 20;
const WRITING_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];

/** Where the children of a record hang. The records of one reply and its results share one, which moves along them. */
interface Place {
  node: NodeId | null;
  /** The prompt that it follows. */
  turn: ImportedTurn | undefined;
}

/** A node's place in the tree. The rest of it waits on disk for `wholeNode`. */
export interface ImportedNode {
  id: NodeId;
  parent: NodeId | null;
  at: number;
  kind: NodeKind;
  draft: Spooled<NodeDraft>;
  /** The blocks of a reply that came in later records. */
  more: Spooled<ReplyBlock[]>[] | undefined;
}

/** A call that writes a file. */
export interface ImportedEdit {
  path: string;
  call: Spooled<ToolUseBlock>;
}

export interface ImportedTurn {
  uuid: string;
  prompt: ImportedNode;
  /** Those that succeeded, in order. */
  edits: ImportedEdit[];
  /** The first prompt that followed it. */
  next: ImportedTurn | undefined;
}

/** The same id at every import, so that a second one adds only what is new. */
function nodeIdOf(key: string): NodeId {
  return `c${createHash("sha256").update(key).digest("hex").slice(0, 11)}`;
}

function blocksOf<S extends v.GenericSchema>(schema: S, content: string | unknown[]): v.InferOutput<S>[] {
  return (typeof content === "string" ? [textBlock(content)] : content).flatMap((block) => {
    const parsed = v.safeParse(schema, block);
    return parsed.success ? [parsed.output] : [];
  });
}

function checkMessageSize(bytes: number): void {
  if (bytes <= MAX_MESSAGE_BYTES) return;
  const limit = formatBytes(MAX_MESSAGE_BYTES);
  throw new UserError(t(`One of its prompts or replies is over ${limit}.`, `其中有一条提示词或回复超过了 ${limit}。`));
}

export function wholeNode({ id, parent, at, draft, more = [] }: ImportedNode): SessionNode {
  const node: SessionNode = { type: "node", id, parent, at, ...draft.read() };
  if (node.kind !== "reply") return node;
  checkMessageSize(more.reduce((bytes, blocks) => bytes + blocks.bytes, draft.bytes));
  return { ...node, body: { content: [...node.body.content, ...more.flatMap((blocks) => blocks.read())] } };
}

/** Turns a transcript's records into nodes. */
export class Conversation {
  readonly nodes = new Map<NodeId, ImportedNode>();
  readonly turns: ImportedTurn[] = [];
  /** That of the first prompt. */
  title: string | undefined;
  readonly #store: ObjectStore;
  readonly #spool: Spool;
  readonly #places = new Map<string, Place>();
  readonly #replies = new Map<string, { node: ImportedNode; place: Place }>();
  /** Those that have no result yet. */
  readonly #calls = new Map<string, { tool: string; title: string; edit: ImportedEdit | undefined; place: Place }>();
  readonly #localCommands: Transcript["localCommands"];
  #boundary: Link | undefined;
  #last: Place = { node: null, turn: undefined };
  #at = 0;

  constructor({ localCommands }: Transcript, store: ObjectStore, spool: Spool) {
    this.#localCommands = localCommands;
    this.#store = store;
    this.#spool = spool;
  }

  /** The node that a record stands at. */
  nodeAt(uuid: string | undefined): NodeId | null {
    return (this.#places.get(uuid ?? "") ?? this.#last).node;
  }

  async add(link: Link): Promise<void> {
    if (this.#places.has(link.uuid)) return;
    this.#at = Date.parse(link.timestamp ?? "") || this.#at;
    const parentUuid = link.parentUuid ?? link.logicalParentUuid;
    // A record whose parent is lost goes on from the one before it.
    let place =
      parentUuid === undefined ? { node: null, turn: undefined } : (this.#places.get(parentUuid) ?? this.#last);
    const content = link.message?.content;
    if (link.subtype === "compact_boundary") this.#boundary = link;
    else if (link.type === "assistant" && content) place = this.#addReply(link, content, place);
    else if (link.type === "user" && content) place = await this.#addUser(link, content, place);
    this.#places.set(link.uuid, place);
    this.#last = place;
  }

  #push(key: string, parent: NodeId | null, draft: NodeDraft): ImportedNode {
    const kept = this.#spool.keep(draft);
    const node = { id: nodeIdOf(key), parent, at: this.#at, kind: draft.kind, draft: kept, more: undefined };
    if (!this.nodes.has(node.id)) this.nodes.set(node.id, node);
    return node;
  }

  /** Claude Code logs each block of a reply as a record of its own. */
  #addReply({ uuid, message }: Link, content: string | unknown[], parent: Place): Place {
    const blocks = blocksOf(ReplyBlock, content).filter(({ type }) => type !== "opaque");
    // Its own error messages pose as replies.
    if (message?.model === "<synthetic>" || blocks.length === 0) return parent;
    checkMessageSize(Buffer.byteLength(textOf(blocks)));
    const key = message?.id ?? uuid;
    let reply = this.#replies.get(key);
    if (reply?.place !== parent) {
      const node = this.#push(uuid, parent.node, {
        kind: "reply",
        model: message?.model ?? "",
        stop: "end_turn",
        body: { content: blocks },
      });
      reply = { node, place: { node: node.id, turn: parent.turn } };
      this.#replies.set(key, reply);
    } else {
      reply.node.more ??= [];
      reply.node.more.push(this.#spool.keep(blocks));
    }
    for (const call of blocks) if (call.type === "tool_use") this.#addCall(call, reply.place);
    return reply.place;
  }

  #addCall(call: ToolUseBlock, place: Place): void {
    const { file_path, notebook_path, command, pattern, url, description } = call.input;
    const title = oneLine(
      [file_path, command, pattern, url, description].find((value) => typeof value === "string") ?? "",
    );
    const path = file_path ?? notebook_path;
    const writes = WRITING_TOOLS.includes(call.name) && typeof path === "string" && !path.includes("\0");
    const edit = writes ? { path, call: this.#spool.keep(call) } : undefined;
    this.#calls.set(call.id, { tool: call.name, title, edit, place });
  }

  async #addUser(link: Link, content: string | unknown[], parent: Place): Promise<Place> {
    let place = parent;
    for (const result of blocksOf(ToolResult, content)) place = (await this.#addResult(link.uuid, result)) ?? place;
    const blocks = await this.#inputOf(content);
    const said = textOf(blocks);
    checkMessageSize(Buffer.byteLength(said));
    if (link.isCompactSummary) return this.#addCompaction(link.uuid, said, place);
    if (blocks.length === 0 || NOT_A_PROMPT.test(said) || this.#localCommands.has(link.uuid)) return place;
    if (link.isMeta) {
      const note = this.#push(link.uuid, place.node, {
        kind: "note",
        source: "import",
        quiet: true,
        body: { text: said },
      });
      return { ...place, node: note.id };
    }
    const tag = (name: string): string | undefined => new RegExp(`<${name}>([^<]*)</${name}>`).exec(said)?.[1];
    const command = said.startsWith("<command-") && [tag("command-name"), tag("command-args")].join(" ").trim();
    const text = command || said;
    const title = oneLine(text);
    this.title ??= title;
    const prompt = this.#push(link.uuid, place.node, { kind: "prompt", title, body: { text, content: blocks } });
    const turn = { uuid: link.uuid, prompt, edits: [], next: undefined };
    if (place.turn) place.turn.next ??= turn;
    this.turns.push(turn);
    return { node: prompt.id, turn };
  }

  async #addResult(
    uuid: string,
    { tool_use_id: toolUseId, content, is_error: isError = false }: v.InferOutput<typeof ToolResult>,
  ): Promise<Place | undefined> {
    const asked = this.#calls.get(toolUseId);
    if (!asked) return undefined;
    this.#calls.delete(toolUseId);
    const { tool, title, edit, place } = asked;
    const body = await resultBody(await this.#inputOf(content), this.#store);
    place.node = this.#push(uuid + toolUseId, place.node, {
      kind: "result",
      toolUseId,
      tool,
      title,
      isError,
      body,
    }).id;
    if (edit && !isError) place.turn?.edits.push(edit);
    return place;
  }

  #addCompaction(uuid: string, summary: string, place: Place): Place {
    const path: ImportedNode[] = [];
    for (let node = this.nodes.get(place.node ?? ""); node; node = this.nodes.get(node.parent ?? "")) path.push(node);
    const { preTokens = 0, postTokens = 0, preservedSegment } = this.#boundary?.compactMetadata ?? {};
    const firstKept = path.findIndex(({ id }) => preservedSegment && id === nodeIdOf(preservedSegment.headUuid));
    const from = path.at(-1)?.id;
    const to = path.slice(firstKept + 1).find(({ kind }) => kind !== "compaction")?.id;
    const replacement = [{ role: "user" as const, content: [summaryBlock(summary)] }];
    const draft: NodeDraft =
      from && to
        ? {
            kind: "compaction",
            from,
            to,
            strategy: "summary",
            tokensBefore: preTokens,
            tokensAfter: postTokens,
            body: { replacement },
          }
        : { kind: "note", source: "import", body: { text: summary } };
    return { ...place, node: this.#push(uuid, place.node, draft).id };
  }

  /** Images in Timeloom's own `stored` form would name objects that the transcript has no business with. */
  #inputOf(content: string | unknown[]): Promise<InputBlock[]> {
    const blocks = blocksOf(InputBlock, content).filter((block) =>
      block.type === "text" ? block.text.trim() : block.source.type === "base64",
    );
    return Promise.all(
      blocks.map((block) => (block.type === "text" ? textBlock(block.text) : storeImage(block, this.#store))),
    );
  }
}
