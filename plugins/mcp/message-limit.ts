import type { FetchLike } from "@modelcontextprotocol/client";
import { formatBytes, t } from "timeloom/plugin";

export const MAX_MESSAGE_BYTES: number = 64 * 2 ** 20;

export function oversizedMessage(): string {
  const limit = formatBytes(MAX_MESSAGE_BYTES);
  return t(`The server sent a message of over ${limit}.`, `服务器发送的消息超过了 ${limit}。`);
}

/** The library reads an HTTP server's message whole, however long it is. `onOversized` has to end the connection. */
export function limitedFetch(fetch: FetchLike, onOversized: () => void): FetchLike {
  return async (url, init) => {
    const response = await fetch(url, init);
    if (!response.body) return response;
    // A stream of events may go on all day, so each of its messages is counted apart.
    const holdsEvents = response.headers.get("content-type")?.includes("text/event-stream");
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller): void {
        const endsEvent = holdsEvents && /\n\r?\n/.test(Buffer.from(chunk).toString("latin1"));
        bytes = (endsEvent ? 0 : bytes) + chunk.length;
        if (bytes <= MAX_MESSAGE_BYTES) controller.enqueue(chunk);
        else {
          onOversized();
          controller.error(new Error(oversizedMessage()));
        }
      },
    });
    return new Response(response.body.pipeThrough(counter), response);
  };
}
