import { setTimeout as delay } from "node:timers/promises";
import { hasCode } from "../errors.ts";
import { killOnDeath } from "../watchdog.ts";

/** Long enough for git and its like to remove their lock files, short enough for Esc to feel immediate. */
const GRACE_MS = 300;
/** An unreaped member keeps a group in being, so once nothing holds its output open the wait is cut to this. */
const SILENT_GRACE_MS = 25;
const CHECK_MS = 5;

const living = new Set<ProcessGroup>();

function killAll(): void {
  for (const group of living) group.kill();
}

/** A detached child and all that it started. It never outlives this process. */
export class ProcessGroup {
  readonly #id: number;
  readonly #callOffWatchdog: () => void;
  #graceMs = GRACE_MS;

  /** `closed` settles when no member holds the group's output open. */
  constructor(leader: number, closed: Promise<void>) {
    this.#id = leader;
    this.#callOffWatchdog = killOnDeath(leader);
    void closed.then(() => {
      this.#graceMs = SILENT_GRACE_MS;
    });
    if (living.size === 0) process.on("exit", killAll);
    living.add(this);
  }

  /** Once this has been false the id is never used again, since the system may hand it to another process. */
  get alive(): boolean {
    return this.#send(0);
  }

  /** Asks every member to stop, and kills those that have not after a moment. */
  async end(): Promise<void> {
    this.#send("SIGTERM");
    const start = performance.now();
    while (this.alive && performance.now() - start < this.#graceMs) await delay(CHECK_MS);
    this.kill();
  }

  kill(): void {
    this.#send("SIGKILL");
    this.#forget();
  }

  #send(signal: NodeJS.Signals | 0): boolean {
    if (!living.has(this)) return false;
    try {
      return process.kill(-this.#id, signal);
    } catch (error) {
      // macOS answers EPERM for a group of which only zombies are left.
      if (!hasCode(error, "ESRCH", "EPERM")) throw error;
      this.#forget();
      return false;
    }
  }

  #forget(): void {
    if (living.delete(this)) this.#callOffWatchdog();
    if (living.size === 0) process.off("exit", killAll);
  }
}
