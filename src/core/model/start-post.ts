import { type Agent, type ClientRequest, request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";

/** For the name lookup and the handshakes. A firewall that drops packets would otherwise be taken for a slow model. */
const CONNECT_WITHIN_MS = 15_000;

export interface Target {
  agent: Agent;
  url: string;
  /** A Host header of the user's. TLS asks for that name, so it cannot wait for the other headers. */
  host: string | undefined;
}

/** A POST that connects now, and sends nothing until it is given its body. Listen for its errors at once. */
export function startPost({ agent, url, host }: Target): ClientRequest {
  const secure = url.startsWith("https:");
  const post = (secure ? secureRequest : plainRequest)(url, { method: "POST", agent, headers: host ? { host } : {} });
  if (post.reusedSocket) return post;
  const timer = setTimeout(() => {
    // Destroying it reports nothing while a proxy has yet to answer.
    post.emit("error", Object.assign(new Error("The connection was not made in time"), { code: "ETIMEDOUT" }));
    post.destroy();
  }, CONNECT_WITHIN_MS).unref();
  const over = (): void => clearTimeout(timer);
  return post.once("close", over).once("socket", (socket) => {
    if (secure || socket.connecting) socket.once(secure ? "secureConnect" : "connect", over);
    else over();
  });
}
