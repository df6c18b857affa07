import { UserError } from "../errors.ts";
export declare function isSessionId(text: string): boolean;
export declare function unknownSession(id: string): UserError;
/** Where a session's log lives. Ids are UUIDs, so none can name a path outside `folder`. */
export declare function logPath(folder: string, id: string): string;
/** The id of the process that has this log open for writing. */
export declare function logWriter(file: string): number | undefined;
export declare class SessionBusyError extends UserError {
  readonly pid: number | undefined;
  constructor(pid: number | undefined);
}
/** The whole lines of a log, or undefined if there is no such log. */
export declare function readLog(file: string): Buffer | undefined;
/** The one writer of a log. Every append is whole or absent. */
export declare class LogWriter {
  #private;
  private constructor();
  /** Starts a log with its first lines, or leaves no file. */
  static create(file: string, lines: string): LogWriter;
  static open(file: string): LogWriter;
  /** Makes the file end where `log`, its whole lines, ends, so that the next record is not glued to a fragment. */
  mendTail(log: Buffer): void;
  append(lines: string): void;
  sync(): void;
  close(): void;
}
