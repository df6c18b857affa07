import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { hasCode } from "../../core/errors.ts";
import { Signal } from "../../core/signal.ts";
import { MODES_OFF } from "./modes.ts";
import type { Size, Terminal } from "./terminal.ts";

const FATAL_SIGNALS = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"] as const;

/** The terminal on this process's standard input and output. It is restored however the process ends. */
export class ProcessTerminal implements Terminal {
  readonly env = process.env;
  readonly input = new Signal<Uint8Array>();
  readonly resized = new Signal();
  readonly reattached = new Signal();
  /** The window closed or a signal asked the process to end. The owner winds up, then exits with this status. */
  readonly ended = new Signal<number>();
  #state: "held" | "lent" | "suspended" | "closed" = "held";
  /** Leaving the alternate screen without having entered it would move the shell's cursor. */
  #written = false;
  #ending = false;

  constructor() {
    process.stdin.setRawMode(true);
    process.stdin.on("data", (bytes: Buffer) => this.input.emit(bytes));
    process.stdout.on("resize", () => this.resized.emit());
    process.stdin.on("end", () => this.#hangUp());
    for (const stream of [process.stdin, process.stdout]) {
      stream.on("error", (error) => {
        if (!hasCode(error, "EIO", "EPIPE", "ENXIO", "EBADF")) throw error;
        this.#hangUp();
      });
    }
    process.on("exit", () => this.close());
    // Before Node prints the error, which the alternate screen would otherwise take with it.
    process.on("uncaughtExceptionMonitor", () => {
      if (process.listenerCount("uncaughtException") === 0) this.close();
    });
    process.on("SIGCONT", () => {
      if (this.#state === "suspended") this.#take();
    });
    for (const name of FATAL_SIGNALS) process.on(name, () => this.#onSignal(name));
  }

  get size(): Size {
    return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
  }

  write(text: string | Uint8Array): void {
    if (this.#state !== "held") return;
    this.#written = true;
    process.stdout.write(text);
  }

  suspend(): void {
    if (this.#state !== "held") return;
    this.#release("suspended");
    process.kill(0, "SIGTSTP");
    // Without a job-control shell the signal is discarded and no SIGCONT follows. The timer also keeps the process alive.
    setTimeout(() => this.#state === "suspended" && this.#take(), 100);
  }

  async runInTerminal(command: string, folder: string, env: NodeJS.ProcessEnv): Promise<number> {
    this.#release("lent");
    try {
      const child = spawn(command, { shell: true, cwd: folder, env, stdio: "inherit" });
      await once(child, "exit");
      return child.signalCode ? 128 + constants.signals[child.signalCode] : (child.exitCode ?? 1);
    } finally {
      if (this.#state === "lent") this.#take();
    }
  }

  close(): void {
    this.#release("closed");
  }

  #release(next: "lent" | "suspended" | "closed"): void {
    if (this.#state === "closed") return;
    const held = this.#state === "held";
    this.#state = next;
    if (!held) return;
    if (this.#written) process.stdout.write(MODES_OFF);
    this.#written = false;
    process.stdin.pause();
    process.stdin.setRawMode(false);
  }

  #take(): void {
    this.#state = "held";
    process.stdin.setRawMode(true);
    process.stdin.resume();
    // The window may have changed while another job had it; this makes Node ask for its size again.
    process.emit("SIGWINCH", "SIGWINCH");
    this.reattached.emit();
  }

  #onSignal(name: (typeof FATAL_SIGNALS)[number]): void {
    // While a program has the terminal, Ctrl+C and Ctrl+\ are meant for it.
    if (this.#state === "lent" && (name === "SIGINT" || name === "SIGQUIT")) return;
    const status = 128 + constants.signals[name];
    if (!this.#ending) this.#end(status);
    else if (name !== "SIGHUP") process.exit(status);
  }

  #hangUp(): void {
    if (!this.#ending) this.#end(128 + constants.signals.SIGHUP);
  }

  #end(status: number): void {
    this.#ending = true;
    this.close();
    this.ended.emit(status);
  }
}
