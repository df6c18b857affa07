import { createReadStream } from "node:fs";
import { UserError } from "../errors.ts";
import { formatBytes } from "../format.ts";
import { t } from "../i18n.ts";

/** A line is parsed whole. This is twice the largest request that the API takes, images and PDFs included. */
const MAX_LINE_BYTES = 64 * 2 ** 20;
const NEWLINE = 10;

/** The bytes of a file from `start` up to `end`. */
export interface Extent {
  start: number;
  end: number;
}

/** The lines of a file, or of a part of it. One that is too long is refused before the rest of it is read. */
export async function* linesOf(file: string, part?: Extent): AsyncGenerator<Extent & { text: string }> {
  let pieces: Buffer[] = [];
  let start = part?.start ?? 0;
  let end = start;
  const chunks: AsyncIterable<Buffer> = createReadStream(file, part && { start, end: part.end - 1 });
  const take = (): Extent & { text: string } => {
    const line = { start, end, text: Buffer.concat(pieces).toString() };
    pieces = [];
    start = end;
    return line;
  };
  for await (const chunk of chunks) {
    for (let from = 0; from < chunk.length;) {
      const next = chunk.indexOf(NEWLINE, from) + 1;
      const piece = chunk.subarray(from, next || chunk.length);
      pieces.push(piece);
      from += piece.length;
      end += piece.length;
      if (end - start > MAX_LINE_BYTES) {
        const limit = formatBytes(MAX_LINE_BYTES);
        throw new UserError(t(`One of its lines is over ${limit}.`, `其中有一行超过了 ${limit}。`));
      }
      if (next) yield take();
    }
  }
  if (end > start) yield take();
}
