/** Settles as `work` does, or fails with the signal's reason as soon as it aborts. `work` itself is not stopped. */
export declare function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T>;
/** Settles as `work` does, or fails with `timedOut()` after `ms`. `work` itself is not stopped. */
export declare function withinTime<T>(work: Promise<T>, ms: number, timedOut: () => Error): Promise<T>;
