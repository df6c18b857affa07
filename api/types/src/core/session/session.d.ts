import { Signal } from "../signal.ts";
import type { NodeDraft, NodeId, NodeKind, SessionNode } from "./nodes.ts";
import { type LogRecord, type SessionHeader, type SessionMeta } from "./records.ts";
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
/** One conversation: its append-only log, and the state folded from it. Appends are synchronous. */
export declare class Session extends SessionState {
  #private;
  /** Emits each record once it is logged. */
  readonly changed: Signal<LogRecord>;
  /** The folder that holds the project's logs. */
  readonly folder: string;
  private constructor();
  /** Its log appears with the first record that is not `meta`, so a launch that does nothing leaves nothing. */
  static create(folder: string, spec: NewSession): Session;
  /** Throws a SessionBusyError if another writer has it, unless `readOnly`. */
  static open(
    folder: string,
    id: string,
    {
      readOnly,
    }?: {
      readOnly?: boolean | undefined;
    },
  ): Session;
  get file(): string;
  get readOnly(): boolean;
  /** Whether its log exists. */
  get saved(): boolean;
  append(...records: LogRecord[]): void;
  /** Logs a node under the head, and moves the head to it. */
  add<K extends NodeKind>(
    draft: NodeDraft<K> & {
      kind: K;
    },
  ): SessionNode<K>;
  setMeta(set: SessionMeta): void;
  /** Keeps the text of a reply that never finished, as an interrupted reply. */
  endPartialReply(): void;
  /** Writes the log of a new session that starts from this one, and gives its id. Nothing is copied. */
  fork({ node, id, name, workspace, kind }?: ForkSpec): string;
  /** Makes sure that its log exists. */
  save(): void;
  /** Waits until the disk has every record, so that they survive a power cut too. */
  sync(): void;
  close(): void;
}
