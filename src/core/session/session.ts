import { existsSync, rmSync } from "node:fs";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";
import { Signal } from "../signal.ts";
import { textBlock } from "./content.ts";
import { removeHeads, WORTH_CACHING_BYTES } from "./head-cache.ts";
import { newNodeId, newSessionId } from "./ids.ts";
import { loadLog } from "./load-log.ts";
import { LogWriter, logPath, unknownSession } from "./log-file.ts";
import { encodeRecord, nodeLine } from "./log-format.ts";
import { loggedNode } from "./logged-node.ts";
import type { NodeDraft, NodeId, NodeKind, SessionNode } from "./nodes.ts";
import { LOG_VERSION, type LogRecord, type SessionHeader, type SessionMeta } from "./records.ts";
import { SessionState } from "./state.ts";

export type NewSession = Pick<SessionHeader, "kind" | "workspace" | "parent"> &
  Partial<Pick<SessionHeader, "id" | "at">>;

export interface ForkSpec {
  /** The fork's head; this session's head by default. */
  node?: NodeId | null;
  id?: string;
  name?: string;
  workspace?: string;
  kind?: SessionHeader["kind"];
}

function newHeader({ id, at, ...rest }: NewSession): SessionHeader {
  return { type: "session", version: LOG_VERSION, id: id ?? newSessionId(), at: at ?? Date.now(), ...rest };
}

/** One conversation: its append-only log, and the state folded from it. Appends are synchronous. */
export class Session extends SessionState {
  /** Emits each record once it is logged. */
  readonly changed = new Signal<LogRecord>();
  #writer: LogWriter | undefined;
  /** The lines of a new session that has nothing worth a file yet. */
  #unsaved: string | undefined;
  #sizeAtOpening = 0;

  private constructor(folder: string, header: SessionHeader) {
    super(folder, header);
  }

  /** Its log appears with the first record that is not `meta`, so a launch that does nothing leaves nothing. */
  static create(folder: string, spec: NewSession): Session {
    const session = new Session(folder, newHeader(spec));
    if (existsSync(session.file)) {
      throw new UserError(
        t(`The session ID ${session.id} is already in use.`, `会话 ID ${session.id} 已被使用。`),
        t("Use --resume to go on with that session.", "如需继续该会话，请使用 --resume。"),
      );
    }
    session.#unsaved = encodeRecord(session.header);
    session.lines = 1;
    return session;
  }

  /** Throws a SessionBusyError if another writer has it, unless `readOnly`. */
  static open(folder: string, id: string, { readOnly = false } = {}): Session {
    const file = logPath(folder, id);
    if (!existsSync(file)) throw unknownSession(id);
    const writer = readOnly ? undefined : LogWriter.open(file);
    try {
      const log = loadLog(file);
      if (!log) throw unknownSession(id);
      const session = new Session(folder, { ...log.header, id });
      session.inherit();
      session.fold(log);
      writer?.mendTail(log.size);
      session.#sizeAtOpening = log.size;
      session.#writer = writer;
      if (writer) session.#mendPartialReply();
      return session;
    } catch (error) {
      writer?.close();
      throw error;
    }
  }

  get readOnly(): boolean {
    return !this.#writer && this.#unsaved === undefined;
  }

  /** Whether its log exists. */
  get saved(): boolean {
    return this.#unsaved === undefined;
  }

  /** Refuses work whose result could not be logged, before it costs anything. */
  requireWritable(): void {
    if (this.readOnly) throw readOnlyView();
  }

  append(...records: LogRecord[]): void {
    this.appendAll(records);
  }

  /** Logs all of the records or none. */
  appendAll(records: readonly LogRecord[]): void {
    const unsaved = records.every((record) => record.type === "meta") ? this.#unsaved : undefined;
    if (unsaved !== undefined) this.#unsaved = unsaved + records.map(encodeRecord).join("");
    for (const record of unsaved === undefined ? this.#write(records) : records) {
      this.apply(record);
      this.lines++;
      this.changed.emit(record);
    }
  }

  /** Logs a node under the head, and moves the head to it. */
  add<K extends NodeKind>(draft: NodeDraft<K> & { kind: K }): SessionNode<K>;
  add(draft: NodeDraft): SessionNode {
    const node = this.newNode(draft, this.head);
    this.append(node);
    return this.node(node.id) ?? node;
  }

  /** A node that has yet to be logged. */
  newNode(draft: NodeDraft, parent: NodeId | null): SessionNode {
    return { type: "node", id: newNodeId(this), parent, at: Date.now(), ...draft };
  }

  setMeta(set: SessionMeta): void {
    this.append({ type: "meta", at: Date.now(), set });
  }

  /** Keeps the text of a reply that never finished, as an interrupted reply. */
  endPartialReply(): void {
    const partial = this.unfinished;
    if (!partial?.text.trim()) return;
    const content = [textBlock(partial.text.toWellFormed())];
    this.add({ kind: "reply", model: partial.model, stop: "interrupted", body: { content } });
  }

  /** Opens a new session that starts from this one. Its log only names this one's, and no log is read. */
  fork({ node = this.head, id, name, workspace = this.workspace, kind = this.header.kind }: ForkSpec = {}): Session {
    this.save();
    const child = Session.create(this.folder, {
      id,
      kind,
      workspace,
      parent: { session: this.id, node, lines: this.lines },
    });
    const { title, model, effort, mode } = this.meta;
    child.inheritFrom(this, node);
    child.setMeta({ name, title, model, effort, mode });
    child.save();
    return child;
  }

  /** Makes sure that its log exists. */
  save(): void {
    if (!this.saved) this.#openWriter();
  }

  /** Waits until the disk has every record, so that they survive a power cut too. */
  sync(): void {
    this.#writer?.sync();
  }

  /** Deletes its log. No branch may still start from it. */
  remove(): void {
    removeHeads(this.file);
    rmSync(this.file);
  }

  close(): void {
    const grown = (this.#writer?.size ?? 0) - this.#sizeAtOpening;
    this.#writer?.close();
    this.#writer = undefined;
    this.#unsaved = undefined;
    // Loading a log renews the cache of its heads, which the next resume would otherwise wait for.
    if (grown > WORTH_CACHING_BYTES) loadLog(this.file);
  }

  /** Gives the records as loading the log would, but with their bodies at hand. */
  #write(records: readonly LogRecord[]): LogRecord[] {
    const writer = this.#openWriter();
    const lines = records.map((record) => ({ record, bytes: Buffer.from(encodeRecord(record)) }));
    let offset = writer.size;
    writer.append(Buffer.concat(lines.map(({ bytes }) => bytes)));
    return lines.map(({ record, bytes }) => {
      const start = offset;
      offset += bytes.length;
      return record.type === "node" ? loggedNode(writer.slices, nodeLine(record, bytes, start), record.body) : record;
    });
  }

  #mendPartialReply(): void {
    try {
      this.endPartialReply();
    } catch (error) {
      // A session opens on a full disk too. Its next turn tries again, and says what is wrong.
      if (!(error instanceof UserError)) throw error;
    }
  }

  #openWriter(): LogWriter {
    if (this.#unsaved !== undefined) {
      this.#writer = LogWriter.create(this.file, this.#unsaved);
      this.#unsaved = undefined;
    }
    if (this.#writer) return this.#writer;
    throw readOnlyView();
  }
}

function readOnlyView(): UserError {
  return new UserError(
    t("This is a read-only view of the session.", "这是该会话的只读视图。"),
    t("Use /branch to go on from here in a session of your own.", "可用 /branch 从这里另开一个会话继续。"),
  );
}
