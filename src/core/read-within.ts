import { readFileSync, statSync } from "node:fs";
import { UserError } from "./errors.ts";
import { formatBytes } from "./format.ts";
import { t } from "./i18n.ts";

/** The bytes of a regular file. One that is too large is refused unread, with `hint` on what to do about it. */
export function readWithin(file: string, limitBytes: number, hint: string): Buffer {
  const stats = statSync(file);
  // Opening a pipe or a device can block for ever.
  if (!stats.isFile()) throw new UserError(t(`${file} is not a regular file.`, `${file} 不是普通文件。`));
  if (stats.size > limitBytes) throw fileTooLarge(file, limitBytes, hint);
  return readFileSync(file);
}

export function fileTooLarge(file: string, limitBytes: number, hint: string): UserError {
  const limit = formatBytes(limitBytes);
  return new UserError(t(`${file} is over ${limit}.`, `${file} 超过了 ${limit}。`), hint);
}
