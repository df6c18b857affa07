import type { Agent } from "node:http";
import { setTimeout as wait } from "node:timers/promises";
import { BaseAnthropic } from "@anthropic-ai/sdk/client";
import { APIConnectionError } from "@anthropic-ai/sdk/core/error";
import type { Stream } from "@anthropic-ai/sdk/core/streaming";
import type { RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages";
import { untilAborted } from "../abort.ts";
import type { Settings } from "../config/schema.ts";
import { ANTHROPIC_URL } from "./endpoint.ts";
import { judgeFailure, type Route } from "./failures.ts";
import { fetchWith, type Outgoing } from "./fetch.ts";
import type { ModelReply, StreamOptions } from "./provider.ts";
import { connectionAgent } from "./proxy.ts";
import { readReply } from "./read-reply.ts";
import { Standby } from "./standby.ts";

const PATH = "/v1/messages";
const LONGEST_BACKOFF_MS = 30_000;
/** A server that asks for a longer wait is reported instead. */
const LONGEST_WAIT_MS = 300_000;

/** The SDK adds these to every request, but they are meant for ANTHROPIC_BASE_URL and may hold its secrets. */
function customHeaders(): [name: string, value: string][] {
  const lines = (process.env.ANTHROPIC_CUSTOM_HEADERS ?? "").split("\n").filter((line) => line.includes(":"));
  return lines.map((line) => [line.slice(0, line.indexOf(":")).trim(), line.slice(line.indexOf(":") + 1).trim()]);
}

function customHost({ endpoint }: Route): string | undefined {
  return endpoint.profile ? undefined : customHeaders().findLast(([name]) => name.toLowerCase() === "host")?.[1];
}

/** Null keeps the SDK from sending a header. */
function routeHeaders({ endpoint: { url, profile }, key }: Route): Record<string, string | null> {
  const bearerOnly = url.origin === ANTHROPIC_URL || key?.variable === "ANTHROPIC_AUTH_TOKEN";
  const style = profile?.authHeader ?? (bearerOnly ? "bearer" : "both");
  return {
    ...(profile && Object.fromEntries(customHeaders().map(([name]) => [name, null]))),
    authorization: key && style !== "x-api-key" ? `Bearer ${key.value}` : null,
    "x-api-key": key && style !== "bearer" ? key.value : null,
    // Compatible endpoints are written against this version.
    ...(profile && url.origin !== ANTHROPIC_URL && { "anthropic-version": "2023-06-01" }),
  };
}

/** The SDK's client for one endpoint and key. */
export class Connection {
  readonly standby: Standby;
  readonly #route: Route;
  readonly #client: BaseAnthropic;

  private constructor(route: Route, agent: Agent) {
    this.#route = route;
    this.#client = new BaseAnthropic({
      baseURL: route.endpoint.url.href.replace(/(\/v1(\/messages)?)?\/*$/, ""),
      // Without a key here, the SDK would look for one in the environment and on disk.
      apiKey: "set-in-headers",
      defaultHeaders: routeHeaders(route),
      maxRetries: 0,
      logLevel: "off",
      openTelemetry: false,
      // @ts-expect-error The SDK supports node-fetch's Response, but is typed for the global one.
      fetch: (_url: string, outgoing: Outgoing) => fetchWith(this.standby.take(), outgoing),
    });
    this.standby = new Standby({ agent, url: this.#client.buildURL(PATH, null), host: customHost(route) });
  }

  static async open(route: Route): Promise<Connection> {
    return new Connection(route, await connectionAgent(route.endpoint.url, route.proxy));
  }

  /**
   * Takes a request as far as the name lookup, which is refused here, so nothing leaves the process. The first real
   * request then finds the code compiled and the certificates loaded, and is sent several times sooner.
   */
  static async rehearse(protocol: string, body: Buffer): Promise<void> {
    const refusal = new Error("This was only a rehearsal");
    const url = new URL(`${protocol}//rehearsal.invalid`);
    const agent = await connectionAgent(url, undefined, {
      keepAlive: true,
      lookup: (_host, _options, done) => setImmediate(done, refusal, []),
    });
    const connection = new Connection(
      { endpoint: { url, profile: undefined }, proxy: undefined, key: undefined },
      agent,
    );
    await connection
      .#attempt(body, 1000, { signal: new AbortController().signal, onEvent: () => undefined })
      .catch((error: unknown) => {
        if (!(error instanceof APIConnectionError)) throw error;
      });
  }

  /** The SDK's own retries are unseen, and never cover a stream that has begun, so they are done here. */
  async send(body: Buffer, limits: Settings["network"], options: StreamOptions): Promise<Omit<ModelReply, "model">> {
    const { signal, onEvent } = options;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#attempt(body, limits.stallSeconds * 1000, options);
      } catch (error) {
        signal.throwIfAborted();
        const failure = judgeFailure(error, this.#route);
        if (!failure) throw error;
        const maxAttempts = Math.min(failure.retries, limits.maxRetries) + 1;
        const backoff = Math.min(500 * 2 ** (attempt - 1), LONGEST_BACKOFF_MS) * (1 - Math.random() / 4);
        const delayMs = Math.ceil(failure.waitMs ?? backoff);
        if (attempt >= maxAttempts || delayMs > LONGEST_WAIT_MS) throw failure.error;
        onEvent({ type: "retry", attempt, maxAttempts, delayMs, reason: failure.error.message });
        await untilAborted(wait(delayMs, undefined, { signal }), signal);
      }
    }
  }

  async #attempt(
    body: Buffer,
    stallMs: number,
    { signal, onEvent }: StreamOptions,
  ): Promise<Omit<ModelReply, "model">> {
    // `messages.create` would warn of old models on the console, over the screen.
    const events = await this.#client.post<Stream<RawMessageStreamEvent>>(PATH, {
      body,
      headers: { "content-type": "application/json" },
      stream: true,
      signal,
      timeout: Math.ceil(stallMs),
      streamIdleTimeout: Math.ceil(stallMs),
    });
    return readReply(events, onEvent);
  }
}
