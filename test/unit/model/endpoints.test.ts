import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { defaultModel } from "../../../src/core/model/endpoint.ts";
import { connectionAgent, proxyFor } from "../../../src/core/model/proxy.ts";
import { API_KEY, failure } from "../../support/api-server.ts";
import { socksHop } from "../../support/network.ts";
import { testApi } from "../../support/test-api.ts";
import { testProvider } from "./harness.ts";

test("a profile sets the address, header, window and thinking, and gets only its own key", async () => {
  const [anthropic, other] = [await testApi(), await testApi({ key: "other-key" })];
  vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "X-Gateway-Secret: hidden");
  onTestFinished(() => void vi.unstubAllEnvs());
  const kimi = {
    baseUrl: other.url,
    apiKeyEnv: "KIMI_KEY",
    authHeader: "x-api-key",
    thinking: "enabled",
    contextWindow: 64_000,
    model: "kimi",
  } as const;
  const { send, provider, settings } = testProvider(
    { ...anthropic.env, KIMI_KEY: "other-key" },
    { profile: "kimi", profiles: { kimi } },
  );
  await send({ model: defaultModel(settings) });
  expect(other.last.headers).toMatchObject({ "x-api-key": "other-key", "anthropic-version": "2023-06-01" });
  expect(JSON.stringify(other.last.headers)).not.toMatch(new RegExp(`${API_KEY}|authorization|hidden`));
  expect(other.last.body).toMatchObject({ model: "kimi", thinking: { type: "enabled" } });
  expect(provider.models()).toMatchObject([{ id: "kimi", contextWindow: 64_000, keepsThinking: true }]);
  expect(anthropic.requests).toEqual([]);
});

test("a profile that names no key is sent none", async () => {
  const api = await testApi({ allowRejections: true });
  const { send } = testProvider(api.env, { profile: "local", profiles: { local: { baseUrl: api.url } } });
  await expect(send()).rejects.toMatchObject({ hint: expect.stringContaining("profiles.local.apiKeyEnv") });
  expect(Object.keys(api.last.headers).join()).not.toMatch(/authorization|x-api-key/);
});

test("a profile that does not exist is an error, not a way back to the default endpoint", async () => {
  const api = await testApi();
  await expect(testProvider(api.env, { profile: "typo" }).send()).rejects.toThrow('no profile named "typo"');
  expect(api.requests).toEqual([]);
});

test("a project's endpoint applies only once it is trusted", async () => {
  const [own, theirs] = [await testApi(), await testApi()];
  const project = {
    env: { ANTHROPIC_BASE_URL: theirs.url },
    profile: "p",
    profiles: { p: { baseUrl: theirs.url, apiKeyEnv: "ANTHROPIC_API_KEY" } },
  };
  const { send, settings } = testProvider(own.env, {}, { ".timeloom/settings.json": JSON.stringify(project) });
  await send();
  expect([own.requests.length, theirs.requests.length]).toEqual([1, 0]);
  await settings.trust.accept(settings.trust.pending);
  await send();
  expect([own.requests.length, theirs.requests.length]).toEqual([1, 1]);
});

test("a redirect does not carry the key elsewhere", async () => {
  const [api, elsewhere] = [await testApi(), await testApi()];
  api.reply(failure(307, "Moved", { location: `${elsewhere.url}/v1/messages` }));
  await expect(testProvider(api.env).send()).rejects.toThrow("307");
  expect(elsewhere.requests).toEqual([]);
});

/** Forwards plain requests to `target`, whatever host they name, and refuses tunnels. */
async function testProxy(target: string) {
  const seen: string[] = [];
  const server = createServer((incoming, response) => {
    seen.push(`${incoming.method} ${incoming.url}`);
    const onward = request(`${target}/v1/messages`, { method: "POST", headers: incoming.headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    incoming.pipe(onward);
  });
  server.on("connect", (incoming, socket) => {
    seen.push(`CONNECT ${incoming.url} ${incoming.headers["proxy-authorization"]}`);
    socket.end("HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test("requests go through the proxy, whose password stays out of errors", async () => {
  const api = await testApi();
  const { seen, host } = await testProxy(api.url);
  await testProvider({ ...api.env, ANTHROPIC_BASE_URL: "http://model.invalid", HTTP_PROXY: host }).send();
  const secure = { ...api.env, ANTHROPIC_BASE_URL: "https://model.invalid", HTTPS_PROXY: `http://me:pw@${host}` };
  await expect(testProvider(secure).send()).rejects.toMatchObject({
    message: expect.stringContaining("407"),
    hint: `Check the proxy at ${host}, and ANTHROPIC_BASE_URL.`,
  });
  expect(seen).toEqual(["POST http://model.invalid/v1/messages", `CONNECT model.invalid:443 Basic ${btoa("me:pw")}`]);
});

test("through a SOCKS proxy, the timeout closes an idle connection and spares a silent request", async () => {
  const timeout = 200;
  const server = createServer({ keepAliveTimeout: 0 }, (_incoming, response) => {
    void delay(3 * timeout).then(() => response.end("late"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const socks = await socksHop((server.address() as AddressInfo).port);
  onTestFinished(() => server.close().closeAllConnections());
  onTestFinished(socks.close);
  const [url, proxy] = [new URL("http://model.invalid"), new URL(`socks5h://127.0.0.1:${socks.port}`)];
  const agent = await connectionAgent(url, proxy, { keepAlive: true, timeout });
  const [reply] = await once(request(url, { agent }).end(), "response");
  expect(await text(reply)).toBe("late");
  await vi.waitFor(() => expect(socks.sockets.map(({ destroyed }) => destroyed)).toEqual([true]), 10_000);
});

test.each([
  ["https://api.example.com", "", true],
  ["https://api.example.com", "other.org, example.com", false],
  ["https://api.example.com", ".example.com", false],
  ["https://api.example.com:8443", "api.example.com:8443", false],
  ["https://badexample.com", "example.com", true],
  ["https://api.example.com", "*", false],
  ["https://localhost:11434", "", false],
])("%s with NO_PROXY=%s is proxied: %s", (url, NO_PROXY, proxied) => {
  expect(proxyFor(new URL(url), { https_proxy: "proxy:3128", NO_PROXY }) !== undefined).toBe(proxied);
});

test("a gateway's names for the aliases are taken from Claude Code's variables", () => {
  const env = { ANTHROPIC_DEFAULT_OPUS_MODEL: "glm-large", ANTHROPIC_DEFAULT_HAIKU_MODEL: "glm-small" };
  const { provider, settings } = testProvider(env);
  const ids = [defaultModel(settings), "haiku", "sonnet"].map((name) => provider.describe(name).id);
  expect(ids).toEqual(["glm-large", "glm-small", "claude-sonnet-5-6"]);
});
