import type { FileRecord } from "./file-records.ts";
import { LivePath } from "./live-path.ts";
import { type Log, loadLog } from "./load-log.ts";
import { logPath, unknownSession } from "./log-file.ts";
import { logReplaced } from "./log-slices.ts";
import { releaseBody } from "./logged-node.ts";
import type { NodeId, SessionNode } from "./nodes.ts";
import type { LogRecord, SessionHeader, SessionMeta } from "./records.ts";
import { ShelvedList } from "./shelved-list.ts";
import { addSpend, NO_SPEND, type Spend } from "./spend.ts";

/** This many of the newest prompts are not shelved, so a view that shows no more of them never reads the log. */
export const HELD_PROMPTS = 200;

/** What has left memory. Of each node and file record only the id stays, so that no new one takes it. */
interface Shelf {
  nodes: number;
  /** Each stands between two line ends. */
  ids: string;
}

/**
 * What a log says, folded from its records. A fork starts from the state of its ancestors. The early part of a long
 * session can be shelved: it leaves memory, and is read from the logs again when something reaches for it.
 */
export class SessionState {
  readonly header: SessionHeader;
  /** The folder that holds the project's logs. */
  readonly folder: string;
  /** In the order of logging. The first `inheritedFileRecords` are the ancestors'. */
  readonly fileRecords = new ShelvedList<FileRecord>(() => this.#unshelve());
  /** The requests of this session alone, by model. */
  readonly spend = new Map<string, Spend>();
  inheritedFileRecords = 0;
  inheritedNodes = 0;
  meta: SessionMeta = {};
  head: NodeId | null = null;
  /** In US dollars, for this session alone. */
  cost = 0;
  /** How many prompts its own log has, and the title of the last. */
  prompts = 0;
  lastPrompt = "";
  /** When the conversation or the files last moved. */
  updatedAt: number;
  /** How many lines could not be read, and were passed over. */
  damagedLines = 0;
  /** How many lines this session's own log has. */
  protected lines = 0;
  /** The text of a reply that was streaming when the log ended. */
  protected unfinished: { model: string; text: string } | undefined;
  #nodes = new Map<NodeId, SessionNode>();
  #live = new LivePath(() => this.#unshelve());
  #shelf: Shelf | undefined;

  constructor(folder: string, header: SessionHeader) {
    this.folder = folder;
    this.header = header;
    this.updatedAt = header.at;
  }

  get file(): string {
    return logPath(this.folder, this.id);
  }

  get id(): string {
    return this.header.id;
  }

  get workspace(): string {
    return this.meta.workspace ?? this.header.workspace;
  }

  /** Every node, on the live path or not, in the order of logging. `node` finds one without bringing all to memory. */
  get nodes(): ReadonlyMap<NodeId, SessionNode> {
    this.#unshelve();
    return this.#nodes;
  }

  /** The live path, for work at its end. It is one object, which grows until the head moves elsewhere. */
  get live(): LivePath {
    if (!this.#endsLivePath(this.head)) {
      const path = this.#walk(this.head);
      this.#live = new LivePath(() => this.#unshelve());
      for (const node of path) this.#live.push(node);
    }
    return this.#live;
  }

  /** The nodes from the root to `head`, all of them. */
  path(head: NodeId | null = this.head): readonly SessionNode[] {
    return head === this.head ? this.live.all : this.#walk(head);
  }

  node(id: NodeId | null): SessionNode | undefined {
    if (id === null) return undefined;
    return this.#nodes.get(id) ?? (this.isShelved(id) ? this.nodes.get(id) : undefined);
  }

  /** Whether a node, or a shelved file record, has this id. */
  has(id: NodeId): boolean {
    return this.#nodes.has(id) || this.isShelved(id);
  }

  isShelved(id: string): boolean {
    return this.#shelf?.ids.includes(`\n${id}\n`) ?? false;
  }

  #endsLivePath(id: NodeId | null): boolean {
    return (this.#live.at(-1)?.id ?? null) === id;
  }

  #walk(head: NodeId | null): SessionNode[] {
    const { nodes } = this;
    const path: SessionNode[] = [];
    for (let node = nodes.get(head ?? ""); node; node = nodes.get(node.parent ?? "")) path.push(node);
    return path.reverse();
  }

  /** Lets go of the bodies of its nodes, and of all that was logged before its newest `prompts` prompts. */
  shelve(prompts: number = HELD_PROMPTS): void {
    for (const node of this.#nodes.values()) if (node.kind !== "setup") releaseBody(node);
    const start = this.live.startOfNewest(prompts);
    const first = start === undefined ? undefined : this.live.at(start);
    if (start === undefined || !first) return;
    // An imported prompt may have no checkpoint, and then the file records stay.
    const checkpoint = this.fileRecords.findLastIndex(
      (record) => record.type === "checkpoint" && record.id === first.id,
    );
    const held = [...this.#nodes.keys()];
    const leaving = held.slice(0, held.indexOf(first.id));
    const records = this.fileRecords.shelve(checkpoint);
    const ids = new Set([...leaving, ...records.flatMap((record) => ("id" in record ? [record.id] : []))]);
    for (const id of leaving) this.#nodes.delete(id);
    this.live.shelve(start);
    this.#shelf = {
      nodes: (this.#shelf?.nodes ?? 0) + leaving.length,
      ids: [this.#shelf?.ids ?? "", ...ids, ""].join("\n"),
    };
  }

  #unshelve(): void {
    if (!this.#shelf) return;
    const log = loadLog(this.file);
    if (!log) throw logReplaced(this.file);
    const logged = new SessionState(this.folder, this.header);
    logged.inherit();
    logged.fold(log);
    const early = logged.#nodes.entries().take(this.#shelf.nodes);
    const nodes = new Map([...early, ...this.#nodes]);
    const path = logged.path(this.#live.at(this.#live.shelved)?.id);
    const intact =
      nodes.size === this.#shelf.nodes + this.#nodes.size &&
      path.length === this.#live.shelved + 1 &&
      logged.fileRecords.length >= this.fileRecords.length;
    if (!intact) throw logReplaced(this.file);
    this.#nodes = nodes;
    this.#live.unshelve(path);
    this.fileRecords.unshelve(logged.fileRecords.all);
    this.#shelf = undefined;
  }

  /** Folds in what the ancestors had logged when this session forked from them. */
  protected inherit(): void {
    const ancestors: { log: Log; lines: number; node: NodeId | null }[] = [];
    const seen = new Set([this.id]);
    for (let link = this.header.parent; link?.lines && !seen.has(link.session);) {
      seen.add(link.session);
      const log = loadLog(logPath(this.folder, link.session));
      if (!log) throw unknownSession(link.session);
      ancestors.unshift({ log, ...link });
      link = log.header.parent;
    }
    for (const { log, lines, node } of ancestors) {
      for (const record of log.records.slice(0, lines)) {
        if (record?.type !== "meta" && record?.type !== "spend" && record?.type !== "partial") this.apply(record);
      }
      this.#moveHead(node);
    }
    this.#markInherited();
  }

  /** The same as `inherit`, from a parent that is in memory. Nodes and records never change, so they are shared. */
  protected inheritFrom(parent: SessionState, head: NodeId | null): void {
    for (const [id, node] of parent.nodes) this.#nodes.set(id, node);
    for (const record of parent.fileRecords.all) this.fileRecords.push(record);
    this.#moveHead(head);
    this.#markInherited();
  }

  #markInherited(): void {
    this.inheritedFileRecords = this.fileRecords.length;
    this.inheritedNodes = this.#nodes.size;
    this.prompts = 0;
  }

  /** Folds in this session's own log. */
  fold({ records }: Log): void {
    for (const record of records) this.apply(record);
    this.lines = records.length;
  }

  protected apply(record: LogRecord | null): void {
    if (!record) {
      this.damagedLines++;
      return;
    }
    switch (record.type) {
      case "session":
        break;
      case "node":
        this.#addNode(record);
        break;
      case "head":
        this.#moveHead(record.node);
        break;
      case "meta":
        this.meta = { ...this.meta, ...record.set };
        break;
      case "partial":
        this.unfinished = {
          model: record.model,
          text: (record.restart ? "" : (this.unfinished?.text ?? "")) + record.text,
        };
        break;
      case "spend":
        this.spend.set(record.model, addSpend(this.spend.get(record.model) ?? NO_SPEND, record));
        this.cost += record.cost ?? 0;
        break;
      default:
        this.fileRecords.push(record);
        if ("head" in record && record.head) {
          this.#moveHead(record.head.after);
          this.updatedAt = Math.max(this.updatedAt, record.at);
        }
    }
  }

  #moveHead(node: NodeId | null): void {
    if (node === null || this.has(node)) this.head = node;
  }

  #addNode(node: SessionNode): void {
    if (this.has(node.id)) return;
    // If the parent's line is damaged, the node joins what came before, so that the earlier turns stay on the path.
    if (node.parent !== null && !this.has(node.parent)) Object.assign(node, { parent: this.head });
    if (this.#endsLivePath(node.parent)) this.#live.push(node);
    this.#nodes.set(node.id, node);
    this.head = node.id;
    this.updatedAt = Math.max(this.updatedAt, node.at);
    if (node.kind === "reply" || node.kind === "prompt") this.unfinished = undefined;
    if (node.kind === "prompt") {
      this.prompts++;
      this.lastPrompt = node.title;
    }
  }
}
