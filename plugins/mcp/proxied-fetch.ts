import type { FetchLike } from "@modelcontextprotocol/client";
import { connectionAgent, proxyFor } from "timeloom/plugin";

function webStream(body: NodeJS.ReadableStream): ReadableStream<Uint8Array> {
  const chunks = body[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller): Promise<void> {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
    cancel: async (): Promise<void> => void (await chunks.return?.()),
  });
}

/** Node's own fetch, which the library uses, pays no heed to `HTTPS_PROXY`. */
export function proxiedFetch(env: NodeJS.ProcessEnv): FetchLike {
  return async (address, init = {}) => {
    const url = new URL(address);
    const proxy = proxyFor(url, env);
    if (!proxy) return fetch(url, init);
    const { default: nodeFetch } = await import("node-fetch");
    const { status, statusText, headers, body } = await nodeFetch(url, {
      method: init.method,
      headers: [...new Headers(init.headers)],
      body: typeof init.body === "string" ? init.body : undefined,
      redirect: init.redirect,
      signal: init.signal,
      agent: await connectionAgent(url, proxy, {}),
    });
    return new Response(status === 204 || !body ? null : webStream(body), {
      status,
      statusText,
      headers: [...headers],
    });
  };
}
