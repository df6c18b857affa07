import type { Socket } from "node:net";
import { hasCode } from "../core/errors.ts";
import type { SessionStatus } from "../core/plugins/scope.ts";
import type { Size } from "../ui/terminal/terminal.ts";

// A client and its host exchange one JSON object a line, over a socket that only their user can reach.

export const PROTOCOL_VERSION = 1;

/** In a host's environment, this names the descriptor of its first client. */
export const HOST_VARIABLE = "TIMELOOM_HOST_FD";

export interface HostInfo {
  version: number;
  /** The host's process id. */
  id: string;
  folder: string;
  at: number;
  /** A "finished" host ran out of work while it was detached, and is started again on attach. */
  state: "attached" | "detached" | "finished";
  sessions: { id: string; name: string; status: SessionStatus }[];
}

export type ToHost =
  | { type: "describe" }
  | { type: "attach"; size: Size; env: NodeJS.ProcessEnv }
  /** Latin-1 carries any byte. */
  | { type: "input"; bytes: string }
  | { type: "resize"; size: Size }
  | { type: "reattached" }
  | { type: "ran"; status: number };

export type ToClient =
  | { type: "info"; info: HostInfo }
  | { type: "screen"; text: string }
  | { type: "suspend" }
  | { type: "run"; command: string; folder: string; env: NodeJS.ProcessEnv }
  /** The client gives the terminal back, prints these, and exits. */
  | { type: "end"; status: number; stdout: string; stderr: string };

export class Link<Incoming, Outgoing> {
  readonly socket: Socket;
  /** Settles when the other side is gone, with the error if that was no ordinary end. */
  readonly closed: Promise<Error | undefined>;

  constructor(socket: Socket, receive: (message: Incoming) => void) {
    this.socket = socket;
    let rest = "";
    socket.setEncoding("utf8").on("data", (text: string) => {
      const lines = (rest + text).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) receive(JSON.parse(line));
    });
    let failure: Error | undefined;
    socket.on("error", (error) => {
      if (!hasCode(error, "EPIPE", "ECONNRESET")) failure = error;
    });
    this.closed = new Promise((resolve) => socket.once("close", () => resolve(failure)));
  }

  send(message: Outgoing): void {
    if (this.socket.writable) this.socket.write(`${JSON.stringify(message)}\n`);
  }
}
