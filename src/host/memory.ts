import { setFlagsFromString } from "node:v8";

// How the host keeps its memory small, and level over a long day.

/**
 * Left alone, V8 grows its young generation by up to 60 MB in a burst of work such as a resume. One this small is not
 * worth waking other threads for. Nearly any other V8 flag would void Node's own compiled code, which costs 25 ms.
 */
export const HOST_FLAGS: readonly string[] = ["--max-semi-space-size=1", "--no-parallel-scavenge"];

/** Left alone, glibc keeps for each thread the most that it ever used, which comes to 30 MB. */
const ALLOCATOR_SETTINGS = "glibc.malloc.arena_max=2:glibc.malloc.trim_threshold=1048576";

const LARGE_HEAP_BYTES = 64 * 2 ** 20;
const GROWTH_PERCENT = 40;
/** A check reads /proc, and a turn asks for some twenty. */
const CHECK_AFTER_MS = 250;

/** The user's own settings of the allocator win. */
export function withAllocatorSettings(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { GLIBC_TUNABLES: ALLOCATOR_SETTINGS, ...env };
}

/** They are read as a process starts, and are not meant for the commands that the host runs. */
export function removeAllocatorSettings(env: NodeJS.ProcessEnv): void {
  if (env.GLIBC_TUNABLES === ALLOCATOR_SETTINGS) delete env.GLIBC_TUNABLES;
}

/**
 * V8 lets the heap reach four times what is live before it collects. The flag that tightens this voids compiled code
 * too, so it waits until the heap is large, and `before` runs first. Gives what asks for a check, as work goes on.
 */
export function heapKeeper(before: () => void): () => void {
  let state: "idle" | "asked" | "tightened" = "idle";
  const check = (): void => {
    state = process.memoryUsage().heapTotal < LARGE_HEAP_BYTES ? "idle" : "tightened";
    if (state === "idle") return;
    before();
    setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
  };
  return () => {
    if (state !== "idle") return;
    state = "asked";
    setTimeout(check, CHECK_AFTER_MS).unref();
  };
}
