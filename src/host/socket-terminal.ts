import type { Socket } from "node:net";
import { t } from "../core/i18n.ts";
import { PatientSignal, Signal } from "../core/signal.ts";
import type { Size, Terminal } from "../ui/terminal/terminal.ts";
import { type HostInfo, Link, type ToClient, type ToHost } from "./protocol.ts";

/** A client that is this far behind has stopped reading, as over a dead SSH link. */
const BACKLOG_LIMIT = 16 * 2 ** 20;

/** The terminal of whichever client is attached. With none, what is drawn goes nowhere. */
export class SocketTerminal implements Terminal {
  /** Keys typed during the launch wait here for the UI. */
  readonly input = new PatientSignal<Uint8Array>();
  readonly resized = new Signal();
  readonly reattached = new Signal();
  /** A client came or went. */
  readonly clientChanged = new Signal();
  size: Size = { columns: 80, rows: 24 };
  env: NodeJS.ProcessEnv = process.env;
  /** The user asked to detach, and so expects to come back. */
  detached = false;
  readonly #describe: () => HostInfo;
  #client: Link<ToHost, ToClient> | undefined;
  /** A frame sent to a stopped client would wait for `fg`, and then land on the shell's screen. */
  #suspended = false;
  #ran: ((status: number) => void) | undefined;

  constructor(describe: () => HostInfo) {
    this.#describe = describe;
  }

  get attached(): boolean {
    return this.#client !== undefined;
  }

  accept(socket: Socket): void {
    const link: Link<ToHost, ToClient> = new Link(socket, (message) => {
      if (message.type === "describe") link.send({ type: "info", info: this.#describe() });
      else if (message.type === "attach") this.#attach(link, message);
      else if (link === this.#client) this.#receive(message);
    });
    void link.closed.then(() => {
      if (link === this.#client) this.#setClient(undefined);
    });
  }

  write(text: string): void {
    if (this.#suspended) return;
    if (this.#client && this.#client.socket.writableLength > BACKLOG_LIMIT) this.#client.socket.destroy();
    this.#client?.send({ type: "screen", text });
  }

  suspend(): void {
    this.#suspended = true;
    this.#client?.send({ type: "suspend" });
  }

  runInTerminal(command: string, folder: string, env: NodeJS.ProcessEnv): Promise<number> {
    return new Promise((resolve) => {
      this.#ran = resolve;
      if (this.#client) this.#client.send({ type: "run", command, folder, env });
      else resolve(1);
    });
  }

  detach(): void {
    this.detached = true;
    void this.end(
      0,
      t("Detached. `timeloom attach` brings it back.\n", "已分离。用 `timeloom attach` 可重新连接。\n"),
      "",
    );
  }

  close(): void {
    // The client gives the terminal back when the host ends. Until then another screen may follow, as the demo's does.
  }

  /** Sends the client away. With `hold`, it waits for this process to exit first. */
  end(status: number, stdout: string, stderr: string, hold = false): Promise<void> {
    const client = this.#client;
    if (!client) return Promise.resolve();
    this.#setClient(undefined);
    client.send({ type: "end", status, stdout, stderr });
    return new Promise((resolve) => (hold ? client.socket.write("", () => resolve()) : client.socket.end(resolve)));
  }

  #attach(link: Link<ToHost, ToClient>, { size, env }: Extract<ToHost, { type: "attach" }>): void {
    void this.end(0, t("Attached from another terminal.\n", "已被另一个终端接管。\n"), "");
    this.size = size;
    this.env = env;
    this.detached = false;
    this.#setClient(link);
    this.reattached.emit();
  }

  #setClient(client: Link<ToHost, ToClient> | undefined): void {
    this.#client = client;
    this.#suspended = false;
    this.#ran?.(1);
    this.clientChanged.emit();
  }

  #receive(message: Exclude<ToHost, { type: "describe" | "attach" }>): void {
    if (message.type === "input") this.input.emit(Buffer.from(message.bytes, "latin1"));
    else if (message.type === "ran") this.#ran?.(message.status);
    else if (message.type === "reattached") {
      this.#suspended = false;
      this.reattached.emit();
    } else {
      this.size = message.size;
      this.resized.emit();
    }
  }
}
