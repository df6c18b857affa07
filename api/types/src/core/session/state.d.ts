import type { FileRecord } from "./file-records.ts";
import type { NodeId, SessionNode } from "./nodes.ts";
import { type LogRecord, type SessionHeader, type SessionMeta, type SpendRecord } from "./records.ts";
/** The first record of a log. A log of a newer format is refused. */
export declare function readHeader(file: string, log: Buffer): SessionHeader;
/** What a log says, folded from its records. A fork starts from the state of its ancestors. */
export declare class SessionState {
  #private;
  readonly header: SessionHeader;
  /** Every node, on the live path or not, in the order of logging. */
  readonly nodes: Map<string, SessionNode>;
  /** In the order of logging. The first `inheritedFileRecords` are the ancestors'. */
  readonly fileRecords: FileRecord[];
  /** The requests of this session alone. */
  readonly spend: SpendRecord[];
  inheritedFileRecords: number;
  inheritedNodes: number;
  meta: SessionMeta;
  head: NodeId | null;
  /** In US dollars, for this session alone. */
  cost: number;
  /** How many prompts its own log has, and the title of the last. */
  prompts: number;
  lastPrompt: string;
  /** When the conversation or the files last moved. */
  updatedAt: number;
  /** How many lines could not be read, and were passed over. */
  damagedLines: number;
  /** How many lines this session's own log has. */
  protected lines: number;
  /** The text of a reply that was streaming when the log ended. */
  protected unfinished:
    | {
        model: string;
        text: string;
      }
    | undefined;
  constructor(header: SessionHeader);
  get id(): string;
  get workspace(): string;
  /** The nodes from the root to `head`. The live path is one array, which grows until the head moves elsewhere. */
  path(head?: NodeId | null): readonly SessionNode[];
  /** Folds in what the ancestors had logged when this session forked from them. */
  protected inherit(folder: string): void;
  /** Folds in this session's own log. */
  fold(log: Buffer): void;
  protected apply(record: LogRecord | undefined): void;
}
