import { expect, test, vi } from "vitest";
import { describeError } from "../../../src/core/errors.ts";
import { textOf } from "../../../src/core/session/content.ts";
import { failure, hold, type Reply } from "../../support/api-server.ts";
import { testApi } from "../../support/test-api.ts";
import { testProvider, user } from "./harness.ts";

const told = (work: Promise<unknown>) => work.then(() => "no error", describeError);

test.each<[string, Reply, RegExp]>([
  ["429", failure(429), /answered 429/],
  ["529", failure(529), /answered 529/],
  ["500", failure(500), /answered 500/],
  ["an error within the stream", { text: "par", fault: "overloaded" }, /529: Overloaded/],
  ["a dropped socket", { text: "par", fault: "drop" }, /connection .* broke/],
  ["a stream with no end mark", { text: "par", fault: "end" }, /ended early/],
  ["a stalled stream", { text: "par", fault: "stall" }, /stopped answering/],
  [
    "a call that is not JSON",
    { tools: [{ name: "Read", input: { a: 1 } }], fault: "cutOff", stop: "tool_use" },
    /JSON/,
  ],
])("%s is retried in sight, and only the new attempt is kept", async (_name, reply, reason) => {
  const api = await testApi();
  api.reply(reply, "whole");
  const { send, retries } = testProvider(api.env, { network: { stallSeconds: reply.fault === "stall" ? 1 : 60 } });
  expect(textOf((await send()).content)).toBe("whole");
  expect(retries()).toMatchObject([{ attempt: 1, reason: expect.stringMatching(reason) }]);
});

test("a whole reply is taken even if the server keeps its stream open", async () => {
  const api = await testApi({ fallback: { text: "whole", fault: "linger" } });
  expect(textOf((await testProvider(api.env).send()).content)).toBe("whole");
  await api.last.closed;
  expect(api.requests).toHaveLength(1);
});

test("retries end at the limit", async () => {
  const api = await testApi({ fallback: failure(529, "Overloaded") });
  expect(await told(testProvider(api.env, { network: { maxRetries: 2 } }).send())).toMatch(
    /529: Overloaded\nTry again/,
  );
  expect(api.requests).toHaveLength(3);
});

test.each<[string, Reply]>([
  ["a spend limit", { error: { status: 429, message: "Limit", code: "enforced_spend_limit_reached" } }],
  ["a wait of an hour", failure(429, "Later", { "retry-after-ms": "", "retry-after": "3600" })],
  ["a failure that the server says is final", failure(500, "No", { "x-should-retry": "false" })],
  ["an unknown model", failure(404, "model: nope")],
])("%s is reported at once, with a hint", async (_name, reply) => {
  const api = await testApi({ fallback: reply });
  await expect(testProvider(api.env).send()).rejects.toMatchObject({ hint: expect.any(String) });
  expect(api.requests).toHaveLength(1);
});

test("the wait before a retry is the server's, and can be cancelled", async () => {
  const api = await testApi({ fallback: failure(429, "Slow down", { "retry-after-ms": "", "retry-after": "200" }) });
  const { send, retries } = testProvider(api.env);
  const stop = new AbortController();
  const sent = send({}, stop.signal);
  await vi.waitUntil(() => retries()[0]?.delayMs === 200_000, 20_000);
  stop.abort("interrupted");
  await expect(sent).rejects.toBe("interrupted");
});

test("interrupting a stream closes its connection", async () => {
  const api = await testApi();
  api.reply(hold("partial"));
  const { send, events } = testProvider(api.env);
  const stop = new AbortController();
  const sent = send({}, stop.signal);
  await vi.waitUntil(() => events.length > 0, 20_000);
  stop.abort("interrupted");
  await expect(sent).rejects.toBe("interrupted");
  await api.last.closed;
});

test("a bad key names its variable, and is not repeated even if the server does", async () => {
  const api = await testApi({ allowRejections: true });
  const message = await told(testProvider({ ...api.env, ANTHROPIC_API_KEY: "sk-ant-wrong-key" }).send());
  expect(message).toMatch(/rejected the API key.*\nCheck the key in ANTHROPIC_API_KEY/);
  expect(message).not.toContain("sk-ant-wrong-key");
});

test("a missing or malformed key or address says what to do", async () => {
  const api = await testApi();
  const withEnv = (env: object) => told(testProvider({ ...api.env, ...env }).send());
  expect(await withEnv({ ANTHROPIC_API_KEY: "" })).toMatch(/no API key.*\n.*auth login/);
  expect(await withEnv({ ANTHROPIC_API_KEY: "sk-密钥" })).toMatch(/^ANTHROPIC_API_KEY is not an API key/);
  expect(await withEnv({ ANTHROPIC_BASE_URL: "localhost:1" })).toMatch(/^ANTHROPIC_BASE_URL is not an http/);
  expect(await withEnv({ ANTHROPIC_BASE_URL: `${api.url}/wrong` })).toMatch(/404.*\n.*ANTHROPIC_BASE_URL/);
  expect(
    await withEnv({ ANTHROPIC_BASE_URL: `${api.url}/v1/`, ANTHROPIC_API_KEY: ` ${api.env.ANTHROPIC_API_KEY}\r` }),
  ).toBe("no error");
});

test("an endpoint that is down is given up on early", async () => {
  const api = await testApi();
  const { send, retries } = testProvider(api.env);
  await api.close();
  expect(await told(send())).toMatch(/^Cannot reach 127\.0\.0\.1:\d+ \(ECONNREFUSED\)\.\nCheck your network/);
  expect(retries()).toHaveLength(2);
});

test("faults that the agent can mend are told apart", async () => {
  const api = await testApi({ contextWindow: 100, allowRejections: true });
  const { send } = testProvider(api.env);
  await expect(send({ messages: [user("word ".repeat(200))] })).rejects.toMatchObject({ fault: "tooLong" });
  api.reply(failure(400, "messages.0.content.1.image.source.base64: image exceeds 10 MB maximum"), failure(413));
  await expect(send()).rejects.toMatchObject({ fault: "imageRejected" });
  await expect(send()).rejects.toMatchObject({ fault: "tooLong" });
});
