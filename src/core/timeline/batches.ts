/** Enough to keep the store's thread busy, and few enough that their files fit in memory. */
const AT_ONCE = 16;

/** Each item's result, in order. Several are worked on at a time, since each waits for the store. */
export async function* inBatches<T, R>(items: readonly T[], work: (item: T) => Promise<R>): AsyncGenerator<R> {
  for (let start = 0; start < items.length; start += AT_ONCE) {
    yield* await Promise.all(items.slice(start, start + AT_ONCE).map(work));
  }
}
