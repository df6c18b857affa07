import { closeSync, fstatSync, openSync } from "node:fs";
import { UserError, unlessMissing } from "../errors.ts";
import { t } from "../i18n.ts";
import { readHeads, saveHeads, WORTH_CACHING_BYTES } from "./head-cache.ts";
import { decodeLog, parseJson } from "./log-format.ts";
import { LogSlices, wholeLines } from "./log-slices.ts";
import { loggedNode } from "./logged-node.ts";
import { LOG_VERSION, type LogRecord, type SessionHeader } from "./records.ts";

export interface Log {
  header: SessionHeader;
  /** One for each whole line; null for a line that is damaged. */
  records: (LogRecord | null)[];
  /** The bytes of its whole lines. */
  size: number;
}

function refuseNewerFormat(file: string, log: Buffer): void {
  const first = parseJson(log.toString("utf8", 0, Math.max(0, log.indexOf("\n"))).trim());
  if (typeof first === "object" && first !== null && "version" in first && Number(first.version) > LOG_VERSION) {
    throw new UserError(
      t(`${file} was written by a newer Timeloom.`, `${file} 由更新版本的 Timeloom 写入。`),
      t("Upgrade Timeloom to open it. It has not been changed.", "请升级 Timeloom 后再打开。该文件未被改动。"),
    );
  }
}

/** Undefined if there is no such log. A log of a newer format is refused. */
export function loadLog(file: string): Log | undefined {
  const fd = unlessMissing(() => openSync(file, "r"));
  if (fd === undefined) return undefined;
  try {
    const { ino, size: fileSize } = fstatSync(fd);
    const slices = new LogSlices(file, ino);
    const known = fileSize > WORTH_CACHING_BYTES ? readHeads(file, fd, ino, slices) : undefined;
    const from = known?.size ?? 0;
    const records = known?.records ?? [];
    let size = from;
    for (const run of wholeLines(fd, from, fileSize)) {
      if (size === 0) refuseNewerFormat(file, run);
      for (const line of decodeLog(run, size)) records.push(line?.type === "line" ? loggedNode(slices, line) : line);
      size += run.length;
    }
    const [header] = records;
    if (header?.type !== "session") {
      throw new UserError(t(`The first line of ${file} is damaged.`, `${file} 的第一行已损坏。`));
    }
    if (size - from > WORTH_CACHING_BYTES) saveHeads(file, fd, ino, { size, records });
    return { header, size, records };
  } finally {
    closeSync(fd);
  }
}
