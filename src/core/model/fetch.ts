import type { ClientRequest, IncomingMessage } from "node:http";
import { addAbortSignal, Readable } from "node:stream";
import { setTimeout as wait } from "node:timers/promises";
import { Response } from "node-fetch";
import { untilAborted } from "../abort.ts";
import { formatBytes } from "../format.ts";
import { t } from "../i18n.ts";
import { ModelError } from "./model-error.ts";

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

export interface Outgoing {
  headers: Iterable<[string, string]>;
  body: Buffer;
  signal: AbortSignal;
}

/** Sends a POST that has been started. A redirect is not followed, as it would carry the key. */
export function fetchWith(post: ClientRequest, { headers, body, signal }: Outgoing): Promise<Response> {
  const answered = new Promise<Response>((resolve, reject) => {
    addAbortSignal(signal, post.on("error", reject));
    for (const [name, value] of headers) post.setHeader(name, value);
    post.on("response", (incoming) => {
      const received = Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]);
      resolve(new Response(Readable.from(pacedBody(incoming)), { status: incoming.statusCode, headers: received }));
    });
    post.end(body);
  });
  // The request itself does not end while a proxy has yet to answer.
  return untilAborted(answered, signal);
}
