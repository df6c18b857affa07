import { type Agent, type IncomingMessage, request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import { addAbortSignal, Readable } from "node:stream";
import { setTimeout as wait } from "node:timers/promises";
import { Response } from "node-fetch";
import { formatBytes } from "../format.ts";
import { t } from "../i18n.ts";
import { ModelError } from "./model-error.ts";
import type { Standby } from "./standby.ts";

// The SDK's transport. Node's own fetch takes over 30 ms and 12 MB to load, and node-fetch's hides the socket.

/** Waking for each packet costs far more than handling it, and the screen is not drawn more often than this. */
const REST_MS = 60;
const DENSE = { afterReads: 20, withinMs: 10, underBytes: 16_384 };
/** The longest reply, sent as one event for each token, is about a quarter of this. */
const MAX_BODY_BYTES = 64 * 2 ** 20;

/** The body. While a long reply comes in many small packets, they are left to gather in the kernel between reads. */
async function* pacedBody(incoming: IncomingMessage): AsyncGenerator<Buffer> {
  const { socket } = incoming;
  let reads = 0;
  let bytes = 0;
  let askedAt = 0;
  let rested = false;
  for await (const chunk of incoming) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw tooLarge();
    const dense =
      ++reads > DENSE.afterReads && Date.now() - askedAt < DENSE.withinMs && chunk.length < DENSE.underBytes;
    yield chunk;
    // What comes first after a rest is the packet that was read as it began. The gathered ones follow it.
    rested = dense && !rested && !incoming.complete;
    if (rested) {
      socket.pause();
      await wait(REST_MS);
      socket.resume();
    }
    askedAt = Date.now();
  }
}

function tooLarge(): ModelError {
  const limit = formatBytes(MAX_BODY_BYTES);
  return new ModelError(
    "other",
    t(`The reply was stopped at ${limit}.`, `回复超过 ${limit}，已停止接收。`),
    t("No model writes that much. Check the endpoint's address.", "模型不会输出这么多内容，请检查接口地址。"),
  );
}

interface Outgoing {
  method: string;
  headers: Iterable<[string, string]>;
  body: Buffer;
  signal: AbortSignal;
}

/** A redirect is not followed, as it would carry the key. */
export function fetchThrough(
  agent: Agent,
  standby: Standby,
  url: string,
  { method, headers, body, signal }: Outgoing,
): Promise<Response> {
  const request = url.startsWith("https:") ? secureRequest : plainRequest;
  return new Promise((resolve, reject) => {
    const outgoing = addAbortSignal(signal, standby.take() ?? request(url, { method, agent })).on("error", reject);
    for (const [name, value] of headers) outgoing.setHeader(name, value);
    outgoing.on("response", (incoming) => {
      const received = Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]);
      resolve(new Response(Readable.from(pacedBody(incoming)), { status: incoming.statusCode, headers: received }));
    });
    outgoing.end(body);
  });
}
