import { readFileSync } from "node:fs";
import { setDefaultCACertificates } from "node:tls";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { API_KEY, hold } from "../../support/api-server.ts";
import { tempFolder } from "../../support/folders.ts";
import { ROUTES, routeTo, silentHop } from "../../support/network.ts";
import { testApi } from "../../support/test-api.ts";
import { testProvider } from "./harness.ts";

const CONNECT_WITHIN_MS = 15_000;

function fakeTimeouts() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
}

describe.each(["direct", "http", "socks5h"])("a connection that gets no answer (%s)", (scheme) => {
  async function stuckRequest() {
    const hop = await silentHop();
    onTestFinished(hop.close);
    const address =
      scheme === "direct"
        ? { ANTHROPIC_BASE_URL: `https://127.0.0.1:${hop.port}` }
        : { ANTHROPIC_BASE_URL: "https://model.invalid", HTTPS_PROXY: `${scheme}://127.0.0.1:${hop.port}` };
    const { send } = testProvider({ ...address, ANTHROPIC_API_KEY: API_KEY }, { network: { maxRetries: 0 } });
    const interruption = new AbortController();
    fakeTimeouts();
    const failure = send({}, interruption.signal).catch((error: unknown) => error);
    while (hop.sockets.length === 0) await new Promise(setImmediate);
    return { failure, interruption };
  }

  test("can be interrupted at once", async () => {
    const { failure, interruption } = await stuckRequest();
    interruption.abort();
    expect(await failure).toBe(interruption.signal.reason);
  });

  test("is given up on long before a silent model would be, with a word on the proxy", async () => {
    const { failure } = await stuckRequest();
    vi.advanceTimersByTime(CONNECT_WITHIN_MS);
    expect(await failure).toMatchObject({
      message: expect.stringMatching(/^Cannot reach .* \(ETIMEDOUT\)/),
      hint: expect.stringContaining("proxy"),
    });
  });
});

test.each(["without TLS", ...ROUTES] as const)("a reply may take longer than connecting may: %s", async (route) => {
  const api = await testApi();
  const place = { folder: tempFolder(), atEnd: onTestFinished };
  const secure = route === "without TLS" ? undefined : await routeTo(api.url, route, place);
  if (secure) setDefaultCACertificates([readFileSync(secure.endpoint.certificate)]);
  const reply = hold("Slow.");
  api.reply(reply);
  fakeTimeouts();
  const answer = testProvider({ ...api.env, ...secure?.env }, { network: { maxRetries: 0 } }).send();
  await api.request(1);
  vi.advanceTimersByTime(2 * CONNECT_WITHIN_MS);
  reply.release();
  expect((await answer).content).toContainEqual({ type: "text", text: "Slow." });
});
