import { lstatSync, readFileSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { hasCode, unlessMissing } from "./errors.ts";

// Locks between the processes of one machine. A lock is a symbolic link whose target names its owner, so taking it is
// one atomic call. It is stale only when that owner is dead: age proves nothing, and there is no timer to keep it fresh.

export interface Lock {
  release(): void;
}

/** When the process started, which tells it from a later one with the same id. Empty where there is no /proc. */
function startTime(pid: number): string {
  const stat = unlessMissing(() => readFileSync(`/proc/${pid}/stat`, "latin1"));
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ") ?? [];
  return fields[0] === "Z" ? "ended" : (fields[19] ?? "");
}

let ownStamp: string | undefined;

/** Names this process, in a form that `isAlive` reads and that fits in a file name. */
export function processStamp(): string {
  ownStamp ??= `${process.pid}-${startTime(process.pid)}`;
  return ownStamp;
}

export function isAlive(stamp: string): boolean {
  const pid = Number.parseInt(stamp, 10);
  if (!(pid > 0)) return false;
  try {
    process.kill(pid, 0);
    return stamp === `${pid}-${startTime(pid)}`;
  } catch (error) {
    if (hasCode(error, "ESRCH")) return false;
    if (hasCode(error, "EPERM")) return stamp === `${pid}-${startTime(pid)}`;
    throw error;
  }
}

/** The id of the living process that holds the lock. */
export function lockOwner(file: string): number | undefined {
  // Every step asks, and mostly there is no lock, which is slow to learn from an error.
  const stamp = unlessMissing(() => lstatSync(file, { throwIfNoEntry: false }) && readlinkSync(file));
  return stamp !== undefined && isAlive(stamp) ? Number.parseInt(stamp, 10) : undefined;
}

/** Takes the lock, from a dead owner if need be. Gives undefined while a living process, this one included, holds it. */
export function tryLock(file: string): Lock | undefined {
  try {
    symlinkSync(processStamp(), file);
    return { release: () => rmSync(file, { force: true }) };
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  }
  // Of several processes that find the owner dead, only one at a time may clear its lock.
  const clearing = lockOwner(file) === undefined ? tryLock(`${file}.clearing`) : undefined;
  if (!clearing) return undefined;
  const stamp = unlessMissing(() => readlinkSync(file));
  if (stamp !== undefined && !isAlive(stamp)) rmSync(file, { force: true });
  clearing.release();
  return tryLock(file);
}

/** Waits until the lock is free, and takes it. */
export async function waitForLock(file: string, signal?: AbortSignal): Promise<Lock> {
  for (let delay = 2; ; delay = Math.min(delay * 2, 100)) {
    signal?.throwIfAborted();
    const lock = tryLock(file);
    if (lock) return lock;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}
