import type { FileRecord } from "./file-records.ts";
import { type Log, loadLog } from "./load-log.ts";
import { logPath, unknownSession } from "./log-file.ts";
import type { NodeId, SessionNode } from "./nodes.ts";
import type { LogRecord, SessionHeader, SessionMeta } from "./records.ts";
import { addSpend, NO_SPEND, type Spend } from "./spend.ts";

/** What a log says, folded from its records. A fork starts from the state of its ancestors. */
export class SessionState {
  readonly header: SessionHeader;
  /** Every node, on the live path or not, in the order of logging. */
  readonly nodes = new Map<NodeId, SessionNode>();
  /** In the order of logging. The first `inheritedFileRecords` are the ancestors'. */
  readonly fileRecords: FileRecord[] = [];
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
  #livePath: SessionNode[] = [];

  constructor(header: SessionHeader) {
    this.header = header;
    this.updatedAt = header.at;
  }

  get id(): string {
    return this.header.id;
  }

  get workspace(): string {
    return this.meta.workspace ?? this.header.workspace;
  }

  /** The nodes from the root to `head`. The live path is one array, which grows until the head moves elsewhere. */
  path(head: NodeId | null = this.head): readonly SessionNode[] {
    if ((this.#livePath.at(-1)?.id ?? null) === head) return this.#livePath;
    const path: SessionNode[] = [];
    for (let node = this.#node(head); node; node = this.#node(node.parent)) path.push(node);
    path.reverse();
    if (head === this.head) this.#livePath = path;
    return path;
  }

  #node(id: NodeId | null): SessionNode | undefined {
    return id === null ? undefined : this.nodes.get(id);
  }

  /** Folds in what the ancestors had logged when this session forked from them. */
  protected inherit(folder: string): void {
    const ancestors: { log: Log; lines: number; node: NodeId | null }[] = [];
    const seen = new Set([this.id]);
    for (let link = this.header.parent; link?.lines && !seen.has(link.session);) {
      seen.add(link.session);
      const log = loadLog(logPath(folder, link.session));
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
    for (const [id, node] of parent.nodes) this.nodes.set(id, node);
    for (const record of parent.fileRecords) this.fileRecords.push(record);
    this.#moveHead(head);
    this.#markInherited();
  }

  #markInherited(): void {
    this.inheritedFileRecords = this.fileRecords.length;
    this.inheritedNodes = this.nodes.size;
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
    if (node === null || this.nodes.has(node)) this.head = node;
  }

  #addNode(node: SessionNode): void {
    if (this.nodes.has(node.id)) return;
    // If the parent's line is damaged, the node joins what came before, so that the earlier turns stay on the path.
    if (node.parent !== null && !this.nodes.has(node.parent)) Object.assign(node, { parent: this.head });
    if ((this.#livePath.at(-1)?.id ?? null) === node.parent) this.#livePath.push(node);
    this.nodes.set(node.id, node);
    this.head = node.id;
    this.updatedAt = Math.max(this.updatedAt, node.at);
    if (node.kind === "reply" || node.kind === "prompt") this.unfinished = undefined;
    if (node.kind === "prompt") {
      this.prompts++;
      this.lastPrompt = node.title;
    }
  }
}
