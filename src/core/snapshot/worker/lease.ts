import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasCode, UserError, unlessMissing } from "../../errors.ts";
import { t } from "../../i18n.ts";
import { isAlive, processStamp } from "../../lock.ts";
import { Signal } from "../../signal.ts";
import { untilUnlocked, whileLocked } from "../locks.ts";
import { replaceFile } from "./disk.ts";

const STORE_VERSION = 1;

/**
 * Says that this process has the store open. An open store may hand out any object that it has seen, so packs are
 * deleted only while nobody else has had it open since before the sweep read the logs.
 */
export class Lease {
  /** A process in a container or on another machine took this one for dead, and may have deleted packs since. */
  readonly renewed = new Signal();
  readonly #dir: string;
  readonly #name = `${processStamp()}.${randomUUID()}`;
  #held = false;

  private constructor(dir: string) {
    this.#dir = dir;
  }

  static async take(dir: string): Promise<Lease> {
    const version = unlessMissing(() => readFileSync(join(dir, "version"), "utf8"));
    if (Number(version) > STORE_VERSION) {
      throw new UserError(
        t(
          `The checkpoints in ${dir} were written by a newer Timeloom.`,
          `${dir} 中的检查点由更新版本的 Timeloom 写入。`,
        ),
        t("Upgrade Timeloom. Nothing was changed.", "请升级 Timeloom。数据未被改动。"),
      );
    }
    const lease = new Lease(dir);
    try {
      lease.require();
    } catch (error) {
      // A store that cannot be written to can still be read.
      if (!version || !hasCode(error, "EROFS", "EACCES", "ENOSPC", "EDQUOT")) throw error;
      return lease;
    }
    await untilUnlocked(join(dir, "locks", "sweep"));
    living(join(dir, "tmp"));
    return lease;
  }

  /** Comes before anything that writes to the store. */
  require(): void {
    const dir = this.#dir;
    if (this.#held && existsSync(join(dir, "leases", this.#name))) return;
    for (const name of ["packs", "folders", "journals", "leases", "tmp"]) {
      mkdirSync(join(dir, name), { recursive: true, mode: 0o700 });
    }
    const version = join(dir, "version");
    if (!existsSync(version)) replaceFile(dir, version, `${STORE_VERSION}\n`, { durable: false });
    writeFileSync(join(dir, "leases", this.#name), "", { mode: 0o600 });
    // Written in place, which needs no free space and no flush.
    const flag = this.#lastVisitor() === undefined ? "w" : "r+";
    writeFileSync(join(dir, "last-open"), this.#name.padEnd(80), { mode: 0o600, flag });
    if (this.#held) this.renewed.emit();
    this.#held = true;
  }

  /** A token for `ifStillAlone`, or undefined if the store is open elsewhere. */
  alone(): string | undefined {
    this.require();
    const visitor = this.#lastVisitor();
    return living(join(this.#dir, "leases")).every((name) => name === this.#name) ? visitor : undefined;
  }

  /** Runs `remove`, with newcomers held off, unless someone has opened the store since `alone` gave the token. */
  ifStillAlone(token: string, remove: () => void): Promise<boolean> {
    return whileLocked(join(this.#dir, "locks", "sweep"), () => {
      if (this.alone() !== token) return false;
      remove();
      return true;
    });
  }

  release(): void {
    if (this.#held) rmSync(join(this.#dir, "leases", this.#name), { force: true });
  }

  #lastVisitor(): string | undefined {
    return unlessMissing(() => readFileSync(join(this.#dir, "last-open"), "utf8"));
  }
}

/** Of files named after their process, removes those of the dead and lists the rest. */
function living(dir: string): string[] {
  return readdirSync(dir).filter((name) => {
    if (isAlive(name.split(".")[0] ?? "")) return true;
    rmSync(join(dir, name), { force: true });
    return false;
  });
}
