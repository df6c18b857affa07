import { describeError } from "../errors.ts";
import type { StreamEvent } from "../model/provider.ts";
import type { Runner } from "./runner.ts";

const FLUSH_MS = 200;

/** Logs a reply's text while it streams, so that a crash or an interruption keeps it. */
export class PartialLog {
  readonly #runner: Runner;
  readonly #model: string;
  #unlogged = "";
  #logged = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(runner: Runner, model: string) {
    this.#runner = runner;
    this.#model = model;
  }

  take(event: StreamEvent): void {
    if (event.type === "retry") this.discard();
    if (event.type !== "text") return;
    this.#unlogged += event.text;
    this.#timer ??= setTimeout(() => {
      try {
        this.#flush();
      } catch (error) {
        // The timer stays spent, so this is said once a reply.
        this.#runner.notify(describeError(error), "error");
      }
    }, FLUSH_MS);
  }

  /** The whole reply is about to be logged. */
  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#unlogged = "";
  }

  /** What streamed is void. */
  discard(): void {
    this.stop();
    if (this.#logged) this.#runner.session.append({ type: "partial", model: this.#model, text: "", restart: true });
    this.#logged = false;
  }

  /** What streamed is all that there will be. */
  keep(): void {
    if (this.#unlogged) this.#flush();
    this.stop();
    this.#runner.session.endPartialReply();
  }

  #flush(): void {
    this.#runner.session.append({ type: "partial", model: this.#model, text: this.#unlogged });
    this.#logged = true;
    this.stop();
  }
}
