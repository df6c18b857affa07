/** Enough to keep the store's thread busy. */
const AT_ONCE = 16;
/** Text takes many times its size while it is held line by line. */
const BYTES_AT_ONCE = 2 ** 20;

/** Each item's result, in order. Several are worked on at a time, since each waits for the store; fewer if they are large. */
export async function* inBatches<T, R>(
  items: readonly T[],
  work: (item: T) => Promise<R>,
  bytesOf: (item: T) => number,
): AsyncGenerator<R> {
  let batch: T[] = [];
  let bytes = 0;
  for (const [index, item] of items.entries()) {
    batch.push(item);
    bytes += bytesOf(item);
    if (batch.length < AT_ONCE && bytes < BYTES_AT_ONCE && index < items.length - 1) continue;
    yield* await Promise.all(batch.map(work));
    batch = [];
    bytes = 0;
  }
}
