import { createHash } from "node:crypto";
import * as v from "valibot";
import { summaryBlock } from "../compaction/summary.ts";
import { oneLine } from "../format.ts";
import { InputBlock, ReplyBlock, type ToolUseBlock, textBlock, textOf } from "../session/content.ts";
import type { NodeDraft, NodeId, SessionNode } from "../session/nodes.ts";
import { resultBody, storeImage } from "../session/store-blocks.ts";
import type { ObjectStore } from "../snapshot/store.ts";
import type { Link } from "./transcript.ts";

const ToolResult = v.object({
  type: v.literal("tool_result"),
  tool_use_id: v.string(),
  content: v.optional(v.union([v.string(), v.array(v.unknown())]), ""),
  is_error: v.optional(v.boolean()),
});

/** What Claude Code logs as the user's words although nobody said it to the model as a prompt. */
const NOT_A_PROMPT = /^\s*(<(local-command-|bash-std|task-notification|system-reminder)|\[Request interrupted)/;

/** Where the children of a record hang. The records of one reply and its results share one, which moves along them. */
interface Place {
  node: NodeId | null;
  /** The prompt that it follows. */
  turn: ImportedTurn | undefined;
}

export interface ImportedTurn {
  uuid: string;
  prompt: SessionNode;
  /** The calls that succeeded, in order. */
  calls: ToolUseBlock[];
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

/** Turns a transcript's records into nodes. */
export class Conversation {
  readonly nodes = new Map<NodeId, SessionNode>();
  readonly turns: ImportedTurn[] = [];
  readonly #store: ObjectStore;
  readonly #places = new Map<string, Place>();
  readonly #replies = new Map<string, { node: SessionNode<"reply">; place: Place }>();
  readonly #calls = new Map<string, { call: ToolUseBlock; place: Place }>();
  /** Slash commands that ran in Claude Code itself; the others are prompts. */
  readonly #localCommands: ReadonlySet<string | undefined>;
  #boundary: Link | undefined;
  #last: Place = { node: null, turn: undefined };
  #at = 0;

  constructor(links: readonly Link[], store: ObjectStore) {
    this.#store = store;
    const isOutput = ({ message }: Link): boolean =>
      typeof message?.content === "string" && message.content.startsWith("<local-command-std");
    this.#localCommands = new Set(links.filter(isOutput).map(({ parentUuid }) => parentUuid));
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

  #push<Draft extends NodeDraft>(
    key: string,
    parent: NodeId | null,
    draft: Draft,
  ): Draft & Omit<SessionNode, keyof NodeDraft> {
    const node = { type: "node" as const, id: nodeIdOf(key), parent, at: this.#at, ...draft };
    if (!this.nodes.has(node.id)) this.nodes.set(node.id, node);
    return node;
  }

  /** Claude Code logs each block of a reply as a record of its own. */
  #addReply({ uuid, message }: Link, content: string | unknown[], parent: Place): Place {
    const blocks = blocksOf(ReplyBlock, content).filter(({ type }) => type !== "opaque");
    // Its own error messages pose as replies.
    if (message?.model === "<synthetic>" || blocks.length === 0) return parent;
    const key = message?.id ?? uuid;
    let reply = this.#replies.get(key);
    if (reply?.place !== parent) {
      const body: { content: ReplyBlock[] } = { content: [] };
      const node = this.#push(uuid, parent.node, {
        kind: "reply",
        model: message?.model ?? "",
        stop: "end_turn",
        body,
      });
      reply = { node, place: { node: node.id, turn: parent.turn } };
      this.#replies.set(key, reply);
    }
    reply.node.body.content.push(...blocks);
    for (const call of blocks) if (call.type === "tool_use") this.#calls.set(call.id, { call, place: reply.place });
    return reply.place;
  }

  async #addUser(link: Link, content: string | unknown[], parent: Place): Promise<Place> {
    let place = parent;
    for (const result of blocksOf(ToolResult, content)) place = (await this.#addResult(link.uuid, result)) ?? place;
    const blocks = await this.#inputOf(content);
    const said = textOf(blocks);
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
    const prompt = this.#push(link.uuid, place.node, {
      kind: "prompt",
      title: oneLine(text),
      body: { text, content: blocks },
    });
    const turn = { uuid: link.uuid, prompt, calls: [], next: undefined };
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
    const { call, place } = asked;
    const { file_path, command, pattern, url, description } = call.input;
    const title = oneLine(
      [file_path, command, pattern, url, description].find((value) => typeof value === "string") ?? "",
    );
    const body = await resultBody(await this.#inputOf(content), this.#store);
    place.node = this.#push(uuid + toolUseId, place.node, {
      kind: "result",
      toolUseId,
      tool: call.name,
      title,
      isError,
      body,
    }).id;
    if (!isError) place.turn?.calls.push(call);
    return place;
  }

  #addCompaction(uuid: string, summary: string, place: Place): Place {
    const path: SessionNode[] = [];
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
