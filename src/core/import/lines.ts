import { createReadStream } from "node:fs";
import { UserError } from "../errors.ts";
import { formatBytes } from "../format.ts";
import { t } from "../i18n.ts";

/** A line is parsed whole. This is twice the largest request that the API takes, images and PDFs included. */
const MAX_LINE_BYTES = 64 * 2 ** 20;
const NEWLINE = 10;

/** The lines in the first `size` bytes of a file. One that is too long is refused before the rest of it is read. */
export async function* linesOf(file: string, size: number): AsyncGenerator<string> {
  if (size === 0) return;
  let pieces: Buffer[] = [];
  let length = 0;
  const chunks: AsyncIterable<Buffer> = createReadStream(file, { end: size - 1 });
  const take = (): string => {
    const line = Buffer.concat(pieces).toString();
    pieces = [];
    length = 0;
    return line;
  };
  for await (const chunk of chunks) {
    for (let from = 0; from < chunk.length;) {
      const next = chunk.indexOf(NEWLINE, from) + 1;
      const piece = chunk.subarray(from, next || chunk.length);
      pieces.push(piece);
      from += piece.length;
      length += piece.length;
      if (length > MAX_LINE_BYTES) {
        const limit = formatBytes(MAX_LINE_BYTES);
        throw new UserError(t(`One of its lines is over ${limit}.`, `其中有一行超过了 ${limit}。`));
      }
      if (next) yield take();
    }
  }
  if (length > 0) yield take();
}
