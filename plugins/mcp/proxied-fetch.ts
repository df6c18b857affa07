import type { Agent } from "node:http";
import type { Socket } from "node:net";
import type { FetchLike } from "@modelcontextprotocol/client";
import { connectionAgent, proxyFor } from "timeloom/plugin";

/** As in Node's own fetch. Many servers close after five seconds, and a call that met that could not be tried again. */
const IDLE_MS = 4000;

async function poolingAgent(url: URL, proxy: URL): Promise<Agent> {
  const agent = await connectionAgent(url, proxy, { keepAlive: true });
  // The `timeout` option would also limit the wait for a tunnel.
  return agent.on("free", (socket: Socket) => socket.setTimeout(IDLE_MS));
}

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
  const agents = new Map<string, Promise<Agent>>();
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
      agent: await agents.getOrInsertComputed(url.origin, () => poolingAgent(url, proxy)),
    });
    return new Response(status === 204 || !body ? null : webStream(body), {
      status,
      statusText,
      headers: [...headers],
    });
  };
}
