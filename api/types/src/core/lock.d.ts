export interface Lock {
  release(): void;
}
/** Names this process, in a form that `isAlive` reads and that fits in a file name. */
export declare function processStamp(): string;
export declare function isAlive(stamp: string): boolean;
/** The id of the living process that holds the lock. */
export declare function lockOwner(file: string): number | undefined;
/** Takes the lock, from a dead owner if need be. Gives undefined while a living process, this one included, holds it. */
export declare function tryLock(file: string): Lock | undefined;
/** Waits until the lock is free, and takes it. */
export declare function waitForLock(file: string, signal?: AbortSignal): Promise<Lock>;
