import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { type Duplex, PassThrough } from "node:stream";
import { createServer as createTlsServer } from "node:tls";

// What stands between Timeloom and an endpoint: TLS, distance and proxies. Each hop listens on the loopback, and leads
// to one port there, whatever host is asked for. It does not import vitest, so benchmarks can use it.

/** The name that the certificate is for, beside 127.0.0.1. Only a proxy can reach it. */
const MODEL_HOST = "model.invalid";

export interface Hop {
  port: number;
  /** Every connection that it has accepted. */
  sockets: Socket[];
  close(): void;
}

async function listen(server: Server): Promise<Hop> {
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket.setNoDelay().on("error", () => socket.destroy())));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { port: (server.address() as AddressInfo).port, sockets, close };
}

/** What either end sent before it hung up still arrives. */
function forward(socket: Duplex, port: number, up: Duplex = new PassThrough(), down: Duplex = new PassThrough()) {
  const onward = connect({ host: "127.0.0.1", port, noDelay: true });
  socket.pipe(up).pipe(onward).pipe(down).pipe(socket);
  socket.on("error", () => socket.destroy()).on("close", () => up.end());
  onward.on("error", () => onward.destroy()).on("close", () => down.end());
}

/** Speaks TLS in front of `port`. `certificate` is the file to name in NODE_EXTRA_CA_CERTS. */
async function tlsHop(port: number, folder: string): Promise<Hop & { certificate: string }> {
  const [key, certificate] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate];
  const names = ["-subj", `/CN=${MODEL_HOST}`, "-addext", `subjectAltName=DNS:${MODEL_HOST},IP:127.0.0.1`];
  execFileSync("openssl", [...request, ...names], { stdio: "pipe" });
  const identity = { key: readFileSync(key), cert: readFileSync(certificate) };
  return { ...(await listen(createTlsServer(identity, (socket) => forward(socket, port)))), certificate };
}

function delayed(ms: number, notBefore: number): Duplex {
  const line = new PassThrough();
  const later = (act: () => void) => setTimeout(act, Math.max(0, notBefore - performance.now()) + ms);
  line._transform = (chunk, _encoding, done) => {
    later(() => line.push(chunk));
    done();
  };
  line._flush = (done) => void later(done);
  return line;
}

/** A link with a round trip of `ms`. A new connection waits one more, as for TCP's handshake. */
function distantHop(port: number, ms: number): Promise<Hop> {
  return listen(
    createServer((socket) => forward(socket, port, delayed(ms / 2, performance.now() + ms), delayed(ms / 2, 0))),
  );
}

/** An HTTP proxy that makes tunnels. */
function tunnelHop(port: number): Promise<Hop> {
  const server = createHttpServer().on("connect", (_request, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    forward(socket, port);
  });
  return listen(server);
}

/** A SOCKS5 proxy that asks for no password. */
export function socksHop(port: number): Promise<Hop> {
  const server = createServer((socket) => {
    socket.once("data", () => {
      socket.write(Buffer.from([5, 0]));
      socket.once("data", () => {
        socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
        forward(socket, port);
      });
    });
  });
  return listen(server);
}

/** Accepts connections and says nothing, as a proxy does whose own way out is blocked. */
export function silentHop(): Promise<Hop> {
  return listen(createServer());
}

export const ROUTES = ["direct", "HTTP proxy", "SOCKS proxy"] as const;
export type Route = (typeof ROUTES)[number];

/** Puts TLS in front of the API at `url`. Gives that hop, and the variables that lead there by `route`. */
export async function routeTo(
  url: string,
  route: Route,
  { folder, roundTripMs, atEnd }: { folder: string; roundTripMs?: number; atEnd(cleanUp: () => void): void },
) {
  const endpoint = await tlsHop(Number(new URL(url).port), folder);
  const far = roundTripMs ? await distantHop(endpoint.port, roundTripMs) : endpoint;
  const [hop, scheme] = route === "HTTP proxy" ? [tunnelHop, "http"] : [socksHop, "socks5h"];
  const proxy = route === "direct" ? undefined : await hop(far.port);
  for (const opened of [endpoint, far, proxy]) atEnd(() => opened?.close());
  const address = proxy
    ? { ANTHROPIC_BASE_URL: `https://${MODEL_HOST}`, HTTPS_PROXY: `${scheme}://127.0.0.1:${proxy.port}` }
    : { ANTHROPIC_BASE_URL: `https://127.0.0.1:${far.port}` };
  return { endpoint, env: { ...address, NODE_EXTRA_CA_CERTS: endpoint.certificate } };
}
