import { Agent, type AgentOptions } from "node:http";
import { Agent as SecureAgent } from "node:https";
import type { Socket } from "node:net";
import type { HttpsProxyAgent } from "https-proxy-agent";
import type { SocksProxyAgent } from "socks-proxy-agent";
import { UserError } from "../errors.ts";
import { t } from "../i18n.ts";

function variable(env: NodeJS.ProcessEnv, name: string): string {
  return (env[name] || env[name.toUpperCase()] || "").trim();
}

function bypasses({ hostname, host }: URL, noProxy: string): boolean {
  if (/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) return true;
  return noProxy
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ""))
    .some((entry) => entry === "*" || (entry && [hostname, host].some((name) => `.${name}`.endsWith(`.${entry}`))));
}

/** The proxy that `env` names for `url`. This machine itself is always reached directly. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv): URL | undefined {
  const name = [`${url.protocol.slice(0, -1)}_proxy`, "all_proxy"].find((candidate) => variable(env, candidate));
  if (!name || bypasses(url, variable(env, "no_proxy"))) return undefined;
  const value = variable(env, name);
  const address = value.includes("://") ? value : `http://${value}`;
  if (URL.canParse(address) && /^(https?|socks(4a?|5h?)?):/i.test(address)) return new URL(address);
  throw new UserError(
    t(`${name.toUpperCase()} is not a proxy address.`, `${name.toUpperCase()} 不是有效的代理地址。`),
    t("Write it like http://host:port or socks5://host:port.", "请写成 http://主机:端口 或 socks5://主机:端口。"),
  );
}

/** Idle connections close before servers usually drop them. With no buffer, a paused socket really stops reading. */
const POOL = { keepAlive: true, timeout: 55_000, highWaterMark: 1 };

/**
 * Node refuses a connected socket that has unread bytes when a request takes it, and these agents begin the TLS
 * handshake before that. So the tunnel passes for one that is still connecting, which holds the handshake back.
 */
function withLateHandshake(agent: HttpsProxyAgent<string> | SocksProxyAgent): Agent {
  const connect = agent.connect.bind(agent);
  agent.connect = (request, options) => {
    request.once("proxy", ({ socket }: { socket: Socket }) => {
      Object.assign(socket, { connecting: true });
      setImmediate(() => Object.assign(socket, { connecting: false }).emit("connect"));
    });
    return connect(request, options);
  };
  return agent;
}

/** An agent that keeps its connections to `url` open, through `proxy` if there is one. */
export async function connectionAgent(url: URL, proxy: URL | undefined, options: AgentOptions = POOL): Promise<Agent> {
  const secure = url.protocol === "https:";
  if (!proxy) return secure ? new SecureAgent(options) : new Agent(options);
  if (proxy.protocol.startsWith("socks")) {
    const agent = new (await import("socks-proxy-agent")).SocksProxyAgent(proxy, options);
    // The pool's timeout is for idle connections. This agent would also end a request that is silent for so long.
    agent.timeout = null;
    return secure ? withLateHandshake(agent) : agent;
  }
  if (secure) return withLateHandshake(new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, options));
  return new (await import("http-proxy-agent")).HttpProxyAgent(proxy, options);
}
