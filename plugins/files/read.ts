import { isUtf8 } from "node:buffer";
import { imageBlock, type Scope, ToolError, type ToolOutput } from "timeloom/plugin";
import { codecFor } from "./codec.ts";
import { readBytes } from "./disk.ts";
import { withLineFeeds, withoutBom } from "./line-ends.ts";
import { fingerprint, lastSeen, markSeen } from "./seen.ts";
import type { ReadInput } from "./tools.ts";

const DEFAULT_LINES = 2000;
const MAX_LINE_LENGTH = 2000;
const MAX_RESULT_LENGTH = 80_000;

export async function read(input: ReadInput, scope: Scope): Promise<ToolOutput> {
  const path = scope.resolve(input.file_path);
  const bytes = readBytes(path);
  if (!bytes)
    throw new ToolError({
      en: `${path} does not exist. The working folder is ${scope.workspace}.`,
      zh: `${path} 不存在。当前工作文件夹是 ${scope.workspace}。`,
    });
  const image = await imageBlock(path, bytes);
  if (image) {
    markSeen(scope, path, bytes, undefined);
    return { content: [image] };
  }
  const codec = await codecFor(input.encoding ?? encodingToReuse(scope, path, bytes));
  const text = withLineFeeds(withoutBom(codec.decode(path, bytes)));
  const content = text === "" ? "(The file is empty.)" : numberedLines(text, input.offset || 1, input.limit);
  markSeen(scope, path, bytes, codec.name);
  return { content };
}

/** A file that has changed may have been converted to UTF-8, which most other encodings would silently misread. */
function encodingToReuse(scope: Scope, path: string, bytes: Buffer): string | undefined {
  const seen = lastSeen(scope, path);
  return seen && (seen.hash === fingerprint(bytes) || !isUtf8(bytes)) ? seen.encoding : undefined;
}

export function numberedLines(text: string, first: number, limit = DEFAULT_LINES): string {
  const shown: string[] = [];
  let room = MAX_RESULT_LENGTH;
  let count = 0;
  for (let start = 0; start < text.length;) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (++count >= first && shown.length < limit && room > 0) {
      const excess = end - start - MAX_LINE_LENGTH;
      const line = text.slice(start, Math.min(end, start + MAX_LINE_LENGTH)).toWellFormed();
      const numbered = `${count}\t${line}${excess > 0 ? `… [${excess} more characters]` : ""}`;
      shown.push(numbered);
      room -= numbered.length + 1;
    }
    start = end + 1;
  }
  if (shown.length === 0)
    throw new ToolError({
      en: `There is no line ${first}: the file ends at line ${count}.`,
      zh: `没有第 ${first} 行：文件只有 ${count} 行。`,
    });
  const last = first + shown.length - 1;
  if (last < count) shown.push(`(Lines ${first}-${last} of ${count}. Go on with offset ${last + 1}.)`);
  return shown.join("\n");
}
