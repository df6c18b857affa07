import { setTimeout as delay } from "node:timers/promises";
import {
  Client,
  type ClientOptions,
  ProtocolError,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describeError, hasCode, type McpServer, oneLine, t, UserError, version, withinTime } from "timeloom/plugin";
import { limitLists, MAX_LIST_PAGES } from "./list-limit.ts";
import { limitedFetch, MAX_MESSAGE_BYTES, oversizedMessage } from "./message-limit.ts";
import { proxiedFetch } from "./proxied-fetch.ts";

const CONNECT_TIMEOUT_MS = 30_000;
const EXIT_GRACE_MS = 300;
const KEPT_LOG_LENGTH = 2000;

export interface Launch {
  config: McpServer;
  folder: string;
  /** Without any API key. */
  env: Record<string, string>;
  /** Makes an argument that names the project name the branch's folder instead. */
  mapPath?(argument: string): string;
}

/** Fills in `${NAME}` and `${NAME:-default}`. */
function expand(text: string, env: Record<string, string>): string {
  return text.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_, name: string, fallback: string | undefined) => {
    const value = fallback === undefined ? env[name] : env[name] || fallback;
    if (value !== undefined) return value;
    throw new UserError(
      t(`The variable ${name} is not set, or holds the API key.`, `变量 ${name} 未设置，或其中含有 API 密钥。`),
    );
  });
}

function createTransport({ config, folder, env, mapPath = String }: Launch, onOversized: () => void): Transport {
  const expandAll = (values: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expand(value, env)]));
  const type = config.type ?? (config.command ? "stdio" : "http");
  if (type === "stdio" && config.command) {
    return new StdioClientTransport({
      command: expand(config.command, env),
      args: (config.args ?? []).map((argument) => mapPath(expand(argument, env))),
      env: { ...env, ...expandAll(config.env) },
      cwd: folder,
      stderr: "pipe",
      maxBufferSize: MAX_MESSAGE_BYTES,
    });
  }
  if (config.url && ["http", "streamable-http", "sse"].includes(type)) {
    const Http = type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
    return new Http(new URL(expand(config.url, env)), {
      requestInit: { headers: expandAll(config.headers) },
      fetch: limitedFetch(proxiedFetch(env), onOversized),
    });
  }
  throw new UserError(
    t(
      'It needs a "command", or a "url" with the type "http" or "sse".',
      '需要提供 "command"，或提供 "url" 且类型为 "http" 或 "sse"。',
    ),
  );
}

/** An HTTP server no longer knows the session, and so did not act. The specification says 404; many servers say 400. */
export function sessionExpired(error: unknown): boolean {
  return (
    error instanceof SdkHttpError && (error.status === 404 || (error.status === 400 && /session/i.test(error.message)))
  );
}

/** The library leaves the status, and the reason behind "fetch failed", out of its messages. */
export function describeFailure(error: unknown): string {
  const message = describeError(error);
  if (hasCode(error, "ENOENT")) return t(`The program was not found (${message}).`, `找不到该程序（${message}）。`);
  if (!(error instanceof SdkHttpError)) {
    return error instanceof Error && error.cause instanceof Error ? `${message} (${error.cause.message})` : message;
  }
  const hint = t(
    '\nOAuth sign-in is not supported. Give a token in "headers".',
    '\n暂不支持 OAuth 登录，请在 "headers" 中提供令牌。',
  );
  return `HTTP ${error.status}: ${oneLine(message, 300)}${error.status === 401 ? hint : ""}`;
}

/** One run of a server, or one HTTP session with it. */
export class Connection {
  readonly client: Client;
  /** Fails with the cause and the end of the server's own error output. */
  readonly ready: Promise<void>;
  /** It was ended for a message past the limit. */
  oversized = false;
  #onClose: (() => void) | undefined;
  #closed = false;
  #log = "";
  #pid: number | undefined;

  constructor(launch: Launch, events: { listChanged?: ClientOptions["listChanged"]; onLost?(): void } = {}) {
    const { listChanged, onLost } = events;
    this.client = new Client(
      { name: "timeloom", version },
      // The library would log to the console, over the screen.
      { listChanged, listMaxPages: MAX_LIST_PAGES, logger: { warn: (text) => this.#note(`${text}\n`) } },
    );
    this.client.onclose = () => {
      this.#pid = undefined;
      this.#onClose?.();
    };
    this.client.onerror = (error) => {
      // The library then ends the server, which would seem to have stopped by itself.
      if (error.message.startsWith("ReadBuffer exceeded")) this.oversized = true;
      // The library would open the stream again without a handshake, and calls would wait for answers that never come.
      if (error instanceof SseError && this.client.getServerCapabilities()) void this.client.close();
    };
    this.ready = this.#connect(launch, onLost);
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** The end of what the server wrote to standard error, and why it was ended. */
  get log(): string {
    return `${this.#log}\n${this.oversized ? oversizedMessage() : ""}`.trim();
  }

  async close(): Promise<void> {
    this.#closed = true;
    const { transport } = this.client;
    if (transport instanceof StreamableHTTPClientTransport) {
      // Ending the session is a courtesy to the server, which may be gone.
      await Promise.race([
        Promise.allSettled([transport.terminateSession()]),
        delay(EXIT_GRACE_MS, undefined, { ref: false }),
      ]);
    }
    // The library waits two seconds for each step, which would hold up quitting.
    const closing = this.client.close();
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      await Promise.race([closing, delay(EXIT_GRACE_MS, undefined, { ref: false })]);
      this.#kill(signal);
    }
  }

  #kill(signal: NodeJS.Signals): void {
    try {
      if (this.#pid !== undefined) process.kill(this.#pid, signal);
    } catch {
      this.#pid = undefined;
    }
  }

  #note(text: string): void {
    this.#log = (this.#log + text).slice(-KEPT_LOG_LENGTH);
  }

  async #connect(launch: Launch, onLost?: () => void): Promise<void> {
    const timeout = Number(launch.env.MCP_TIMEOUT) || CONNECT_TIMEOUT_MS;
    const late = (): Error => new Error(t(`No answer within ${timeout} ms.`, `${timeout} 毫秒内没有响应。`));
    try {
      await withinTime(this.#negotiate(launch, timeout * 2), timeout, late);
      this.#onClose = (): void => {
        if (!this.#closed) onLost?.();
        this.#closed = true;
      };
    } catch (error) {
      await this.close();
      throw new UserError(describeFailure(error), this.log || undefined);
    }
  }

  /**
   * Revision 2026-07-28 of the protocol has no `initialize`. The library's way to find out starts a stdio server twice,
   * and waits for one that ignores the question, so it is used only for a server that has refused `initialize`.
   */
  async #negotiate(launch: Launch, timeout: number): Promise<void> {
    const ended = new Promise<void>((resolve) => {
      this.#onClose = resolve;
    });
    try {
      await this.#greet(launch, timeout);
    } catch (error) {
      const refused = error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400);
      if (!refused) throw error;
      await ended;
      if (this.#closed) throw error;
      this.client.setVersionNegotiation({ mode: "auto" });
      await this.#greet(launch, timeout);
      // While it was asking, the client had no transport for `close` to end.
      if (this.#closed) await this.close();
    }
  }

  async #greet(launch: Launch, timeout: number): Promise<void> {
    const transport = createTransport(launch, () => {
      this.oversized = true;
      void this.client.close();
    });
    const connecting = this.client.connect(transport, { timeout }).then(() => limitLists(transport));
    if (!(transport instanceof StdioClientTransport)) return connecting;
    transport.stderr?.on("data", (chunk) => this.#note(String(chunk)));
    this.#pid = transport.pid ?? undefined;
    await connecting;
    this.#pid = transport.pid ?? undefined;
  }
}
