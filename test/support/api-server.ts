import { EventEmitter, once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type InputUsage, PromptCache } from "./api/cache.ts";
import { type Reply, sendError, sendReply } from "./api/reply.ts";
import { blocksOf, turnsOf, type WireBody, wireText } from "./api/request.ts";
import { brokenRule } from "./api/rules.ts";
import { checkThinking } from "./api/signatures.ts";

// A loopback Messages API that enforces the real one's documented rules and answers from a script.
// It does not import vitest, so benchmarks can use it. Tests use `testApi` from ./test-api.ts.

export type { Reply };
export const API_KEY = "sk-ant-loopback-0123456789";

export interface ApiRequest {
  body: WireBody;
  headers: IncomingHttpHeaders;
  /** `performance.now()` when its headers arrived. */
  at: number;
  /** The client's port, which tells connections apart. */
  port: number | undefined;
  system: string;
  /** The text of all messages, tool results included. */
  text: string;
  /** The same without the notes that the program adds. */
  spoken: string;
  /** The text of the newest user message that holds any outside tool results. */
  prompt: string;
  /** The tool results in the last message. */
  results: { text: string; isError: boolean }[];
  usage?: InputUsage;
  /** The rule that it broke. Scripted failures do not count. */
  rejected?: string;
  /** Settles when the reply has ended or the client has hung up. */
  closed: Promise<unknown>;
}

export type Step = string | Reply | ((request: ApiRequest) => string | Reply | Promise<string | Reply>);

export interface ApiOptions {
  key?: string;
  port?: number;
  /** In tokens of four bytes. */
  contextWindow?: number;
  /** Answers when nothing is queued; "Done." by default. */
  fallback?: Step;
}

/** A reply that calls one tool. */
export function call(name: string, input: Record<string, unknown>, text?: string): Reply {
  return { text, tools: [{ name, input }] };
}

/** An HTTP error. One that can be retried asks for a wait of 1 ms, unless `headers` say otherwise. */
export function failure(status: number, message = "Scripted failure", headers: Record<string, string> = {}): Reply {
  return { error: { status, message, headers: { "retry-after-ms": "1", ...headers } } };
}

/** A reply that streams its text and stays open until `release()`. */
export function hold(reply: string | Reply = {}): Reply & { release(): void } {
  const gate = new EventEmitter();
  return { ...asReply(reply), until: once(gate, "open"), release: () => void gate.emit("open") };
}

function asReply(reply: string | Reply): Reply {
  return typeof reply === "string" ? { text: reply } : reply;
}

export class ApiServer {
  readonly requests: ApiRequest[] = [];
  contextWindow: number;
  fallback: Step;
  readonly #key: string;
  readonly #queue: Step[] = [];
  readonly #routes: { match: string | RegExp; steps: Step[] }[] = [];
  readonly #cache = new PromptCache();
  readonly #arrivals = new EventEmitter().setMaxListeners(0);
  #paused = false;
  readonly #server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    this.#answer(request, response).catch((error) => {
      console.error("The API server failed:", error);
      response.destroy();
    });
  });

  private constructor(options: ApiOptions) {
    this.#key = options.key ?? API_KEY;
    this.contextWindow = options.contextWindow ?? 1_000_000;
    this.fallback = options.fallback ?? "Done.";
  }

  static async start(options: ApiOptions = {}): Promise<ApiServer> {
    const api = new ApiServer(options);
    await once(api.#server.listen(options.port ?? 0, "127.0.0.1"), "listening");
    return api;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** The variables that point Timeloom here. */
  get env(): { ANTHROPIC_BASE_URL: string; ANTHROPIC_API_KEY: string } {
    return { ANTHROPIC_BASE_URL: this.url, ANTHROPIC_API_KEY: this.#key };
  }

  /** The rules that requests have broken. */
  get rejections(): string[] {
    return this.requests.flatMap((request) => request.rejected ?? []);
  }

  get last(): ApiRequest {
    const request = this.requests.at(-1);
    if (!request) throw new Error("No request has arrived");
    return request;
  }

  /** Queues one step for each coming request. */
  reply(...steps: Step[]): this {
    this.#queue.push(...steps);
    return this;
  }

  /** Queues steps for the requests whose `prompt` matches, which keeps concurrent sessions apart. */
  when(match: string | RegExp, ...steps: Step[]): this {
    this.#routes.push({ match, steps });
    return this;
  }

  /** Waits for the request with this number, counted from 1, or for the first that passes a test. */
  async request(which: number | ((request: ApiRequest) => boolean)): Promise<ApiRequest> {
    for (;;) {
      const found = typeof which === "number" ? this.requests[which - 1] : this.requests.find(which);
      if (found) return found;
      await once(this.#arrivals, "request");
    }
  }

  async close(): Promise<void> {
    if (!this.#server.listening) return;
    const closed = once(this.#server.close(), "close");
    this.#server.closeAllConnections();
    await closed;
  }

  async #answer(incoming: IncomingMessage, response: ServerResponse) {
    const at = performance.now();
    if (incoming.method !== "POST" || incoming.url !== "/v1/messages") {
      return sendError(response, { status: 404, message: "Not found" });
    }
    const closed = new Promise((resolve) => response.on("close", resolve));
    const body = await json(incoming).then(
      (parsed) => parsed as WireBody,
      () => undefined,
    );
    if (!body?.messages) return sendError(response, { status: 400, message: "The request body is not valid JSON" });

    const { headers, socket } = incoming;
    const { problem, sign } = checkThinking(body);
    const { usage, total, commit } = this.#cache.measure(body);
    const keys = [headers.authorization?.replace(/^Bearer /, ""), headers["x-api-key"]];
    const authorized = keys.includes(this.#key);
    const rejected =
      (authorized ? undefined : `invalid API key: ${keys.find(Boolean)}`) ??
      (headers["anthropic-version"] ? undefined : "anthropic-version: header is required") ??
      (body.stream ? undefined : "stream: this server only streams") ??
      brokenRule(body, this.#paused) ??
      problem ??
      (total > this.contextWindow ? `prompt is too long: ${total} tokens > ${this.contextWindow} maximum` : undefined);
    const request: ApiRequest = {
      body,
      headers,
      at,
      port: socket.remotePort,
      closed,
      usage,
      rejected,
      ...readable(body),
    };
    this.requests.push(request);
    const step = rejected ? undefined : this.#nextStep(request);
    this.#arrivals.emit("request");
    if (step === undefined) return sendError(response, { status: authorized ? 400 : 401, message: `${rejected}` });

    const reply = asReply(typeof step === "function" ? await step(request) : step);
    if (reply.error) return sendError(response, reply.error);
    this.#paused = reply.stop === "pause_turn";
    commit();
    await sendReply(response, reply, { body, usage, sign });
  }

  #nextStep({ prompt }: ApiRequest): Step {
    const route = this.#routes.find(
      ({ match, steps }) =>
        steps.length > 0 && (typeof match === "string" ? prompt.includes(match) : match.test(prompt)),
    );
    return route?.steps.shift() ?? this.#queue.shift() ?? this.fallback;
  }
}

function readable(body: WireBody): Pick<ApiRequest, "system" | "text" | "spoken" | "prompt" | "results"> {
  const turns = turnsOf(body);
  const isText = (block: { type: string }) => block.type === "text";
  const asked = turns.findLast((turn) => turn.role === "user" && turn.content.some(isText));
  const text = turns.map((turn) => wireText(turn.content)).join("\n");
  return {
    system: wireText(body.system),
    text,
    spoken: text.replace(/<timeloom-note>.*?<\/timeloom-note>\n?/gs, ""),
    prompt: wireText(asked?.content.filter(isText)),
    results: blocksOf(turns.at(-1)?.content)
      .filter((block) => block.type === "tool_result")
      .map((block) => ({ text: wireText(block.content), isError: block.is_error === true })),
  };
}
