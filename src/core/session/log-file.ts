import { closeSync, fstatSync, fsyncSync, ftruncateSync, mkdirSync, openSync, rmSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeError, UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { type Lock, lockOwner, tryLock } from "../lock.ts";
import { writeFully } from "../write-fully.ts";
import { LogSlices, wholeLines } from "./log-slices.ts";
import { isSessionId } from "./session-id.ts";

export function unknownSession(id: string): UserError {
  return new UserError(
    `No conversation found with session ID: ${id}`,
    t("`timeloom sessions --all` lists every session.", "找不到该会话。`timeloom sessions --all` 可列出所有会话。"),
  );
}

/** Where a session's log lives. Ids are UUIDs, so none can name a path outside `folder`. */
export function logPath(folder: string, id: string): string {
  if (!isSessionId(id)) throw unknownSession(id);
  return join(folder, `${id}.jsonl`);
}

/** The id of the process that has this log open for writing. */
export function logWriter(file: string): number | undefined {
  return lockOwner(`${file}.lock`);
}

export class SessionBusyError extends UserError {
  readonly pid: number | undefined;

  constructor(pid: number | undefined) {
    super(
      t(
        `This session is open in another Timeloom (process ${pid}).`,
        `该会话已在另一个 Timeloom（进程 ${pid}）中打开。`,
      ),
      t(
        "Go there with `timeloom attach`, or branch off with `--fork-session`.",
        "可用 `timeloom attach` 连接过去，或用 `--fork-session` 另开分支。",
      ),
    );
    this.pid = pid;
  }
}

/** A log as runs of whole lines, or nothing if there is no such log. */
export function* readLog(file: string): Generator<Buffer> {
  const fd = unlessMissing(() => openSync(file, "r"));
  if (fd === undefined) return;
  try {
    yield* wholeLines(fd, 0, fstatSync(fd).size);
  } finally {
    closeSync(fd);
  }
}

function writeFailure(file: string, cause: unknown): UserError {
  return new UserError(
    t(`The session could not be saved: ${describeError(cause)}`, `无法保存会话：${describeError(cause)}`),
    t(
      `Make sure that ${dirname(file)} has free space and can be written to. What was saved before is safe.`,
      `请确认 ${dirname(file)} 可写且有剩余空间。此前保存的内容不受影响。`,
    ),
    { cause },
  );
}

/** The one writer of a log. Every append is whole or absent. */
export class LogWriter {
  /** For reading back what it wrote. */
  readonly slices: LogSlices;
  readonly #file: string;
  readonly #lock: Lock;
  readonly #fd: number;
  #size = 0;

  private constructor(file: string, flags: string) {
    let lock: Lock | undefined;
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      lock = tryLock(`${file}.lock`);
      if (!lock) throw new SessionBusyError(logWriter(file));
      this.#fd = openSync(file, flags, 0o600);
    } catch (error) {
      lock?.release();
      throw error instanceof UserError ? error : writeFailure(file, error);
    }
    this.#file = file;
    this.#lock = lock;
    this.slices = new LogSlices(file, fstatSync(this.#fd).ino);
  }

  /** Starts a log with its first lines, or leaves no file. */
  static create(file: string, lines: string): LogWriter {
    const writer = new LogWriter(file, "wx");
    try {
      writer.append(Buffer.from(lines));
      return writer;
    } catch (error) {
      rmSync(file);
      writer.close();
      throw error;
    }
  }

  static open(file: string): LogWriter {
    return new LogWriter(file, "r+");
  }

  get size(): number {
    return this.#size;
  }

  /** Makes the file end where its whole lines do, so that the next record is not glued to a fragment. */
  mendTail(wholeBytes: number): void {
    this.#size = wholeBytes;
    const { size } = fstatSync(this.#fd);
    if (size < wholeBytes) writeSync(this.#fd, "\n", size);
    else if (size > wholeBytes) ftruncateSync(this.#fd, wholeBytes);
  }

  append(bytes: Buffer): void {
    try {
      writeFully(this.#fd, bytes, this.#size);
    } catch (error) {
      ftruncateSync(this.#fd, this.#size);
      throw writeFailure(this.#file, error);
    }
    this.#size += bytes.length;
  }

  sync(): void {
    fsyncSync(this.#fd);
  }

  close(): void {
    closeSync(this.#fd);
    this.#lock.release();
  }
}
