import type { ClientRequest } from "node:http";
import { startPost, type Target } from "./start-post.ts";

/** Servers drop a connection that stays silent, some after ten seconds. */
const LIFE_MS = 9000;

/**
 * A POST that is started before there is anything to send. It makes the handshakes of the proxy, TCP and TLS, which
 * take two round trips or more, and writes nothing until it is taken.
 */
export class Standby {
  readonly #target: Target;
  #waiting: ClientRequest | undefined;
  /** It is not tried again before a real request, which reports the cause. A proxy may count wrong passwords. */
  #failed = false;

  constructor(target: Target) {
    this.#target = target;
  }

  /** Does nothing if a connection is at hand. */
  open(): void {
    const atHand = this.#waiting || Object.keys(this.#target.agent.freeSockets).length > 0;
    if (atHand || this.#failed || !this.#target.url.startsWith("https:")) return;
    const waiting = startPost(this.#target);
    const drop = (failed: boolean) => (): void => {
      if (this.#waiting !== waiting) return;
      [this.#waiting, this.#failed] = [undefined, failed];
      waiting.destroy();
    };
    this.#waiting = waiting.on("error", drop(true)).on("response", drop(true));
    setTimeout(drop(false), LIFE_MS).unref();
  }

  /** The POST that is waiting, or else a new one. The caller gives it its headers and its body. */
  take(): ClientRequest {
    const taken = this.#waiting ?? startPost(this.#target);
    [this.#waiting, this.#failed] = [undefined, false];
    return taken;
  }
}
