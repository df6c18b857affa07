// Long jobs check `due()` as they go and then `pause()`, so that the thread answers other requests meanwhile.

const SLICE_MS = 0.7;

let deadline = 0;

export function due(): boolean {
  return performance.now() > deadline;
}

export async function pause(): Promise<void> {
  await new Promise(setImmediate);
  deadline = performance.now() + SLICE_MS;
}

/** Passes on at most ten reports a second. */
export function throttled(report: (done: number, total: number) => void): (done: number, total: number) => void {
  let next = performance.now() + 100;
  return (done, total) => {
    if (performance.now() < next) return;
    next = performance.now() + 100;
    report(done, total);
  };
}
