// V8 lets the heap reach four times what is live before it collects, so a long day's memory would swing by 100 MB.
// The flag that tightens this voids all compiled code on disk, Node's own too, so it waits until the heap is large.

const LARGE_HEAP_BYTES = 64 * 2 ** 20;
const GROWTH_PERCENT = 40;

/** Gives a check, which is cheap and is to be called as work goes on. `before` runs while compiled code can be saved. */
export function heapKeeper(before: () => void): () => void {
  let tightened = false;
  return () => {
    if (tightened || process.memoryUsage().heapTotal < LARGE_HEAP_BYTES) return;
    tightened = true;
    before();
    process.getBuiltinModule("node:v8").setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
  };
}
