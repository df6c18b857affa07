export declare function due(): boolean;
export declare function pause(): Promise<void>;
/** Passes on at most ten reports a second. */
export declare function throttled(report: (done: number, total: number) => void): (done: number, total: number) => void;
