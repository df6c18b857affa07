import { expect, test } from "vitest";
import { KNOWN_MODELS } from "../../../src/core/model/models.ts";
import { EFFORTS } from "../../../src/core/model/provider.ts";
import { type Message, textBlock, textOf } from "../../../src/core/session/content.ts";
import { call } from "../../support/api-server.ts";
import { testApi } from "../../support/test-api.ts";
import { testProvider, user } from "./harness.ts";

test("streams thinking, text and calls, and the reply is accepted when replayed", async () => {
  const api = await testApi();
  const { send, events } = testProvider(api.env);
  api.reply({
    thinking: ["先想", ""],
    text: ["你好", "😀"],
    tools: [{ id: "t1", name: "Read", input: { path: "文.txt" } }],
  });
  const { content, stop, model } = await send();
  expect(events).toEqual([
    { type: "thinking", text: "先想" },
    { type: "text", text: "你好" },
    { type: "text", text: "😀" },
    { type: "toolStart", id: "t1", name: "Read" },
  ]);
  expect(content).toMatchObject([
    { thinking: "先想" },
    { thinking: "" },
    { text: "你好😀" },
    { input: { path: "文.txt" } },
  ]);
  expect([stop, model]).toEqual(["tool_use", "claude-opus-5-6"]);
  const result: Message = { role: "user", content: [{ type: "tool_result", tool_use_id: "t1", content: [] }] };
  expect(textOf((await send({ messages: [user("hello"), { role: "assistant", content }, result] })).content)).toBe(
    "Done.",
  );
});

test("thinking replayed after an edited history is reported as such", async () => {
  const api = await testApi({ allowRejections: true });
  const { send } = testProvider(api.env);
  const { content } = await send();
  const messages: Message[] = [user("edited"), { role: "assistant", content }, user("next")];
  await expect(send({ messages })).rejects.toMatchObject({ fault: "thinkingRejected" });
});

test("a call that was cut off is dropped, and the whole ones before it stay", async () => {
  const api = await testApi();
  const { send } = testProvider(api.env);
  const write = { name: "Write", input: { file_path: "a", content: "all of it" } };
  api.reply({ fault: "cutOff", tools: [{ name: "Read", input: {} }, write] }, { fault: "cutOff", tools: [write] });
  expect(await send()).toMatchObject({ stop: "max_tokens", content: [{ type: "thinking" }, { name: "Read" }] });
  expect((await send()).content).toEqual([]);
});

test.each(["refusal", "schema_enforcement_failed"])("nothing is kept of a reply that stops with %s", async (stop) => {
  const api = await testApi();
  api.reply({ ...call("Bash", { command: "ls" }, "Sure"), stop });
  const reply = await testProvider(api.env).send();
  expect(reply).toMatchObject({ stop, content: [], stopDetails: stop === "refusal" ? "Scripted refusal" : undefined });
});

test("blank text is left out, and unknown blocks go back as they came", async () => {
  const api = await testApi();
  const { send } = testProvider(api.env);
  const block = { type: "server_tool_use", id: "s1", name: "web_search", input: { query: "x" } };
  api.reply({
    thinking: false,
    blocks: [{ type: "redacted_thinking", data: "abc" }, block],
    text: " \n",
    stop: "pause_turn",
  });
  const { content } = await send();
  await send({ messages: [user("hello"), { role: "assistant", content }] });
  expect(api.last.body.messages[1]?.content).toEqual([{ type: "redacted_thinking", data: "abc" }, block]);
});

test("half of a surrogate pair never reaches the API", async () => {
  const api = await testApi();
  await testProvider(api.env).send({ messages: [user("a\ud83d 😀 \\ud83d")] });
  expect(api.last.prompt).toBe("a\ufffd 😀 \\ud83d");
});

test("each request reads the last one from the cache, also after more than 20 new blocks", async () => {
  const api = await testApi();
  const { send } = testProvider(api.env);
  const opening = Object.freeze(user("hello ".repeat(500)));
  const first = await send({ messages: [opening] });
  const many: Message = { role: "user", content: Array.from({ length: 30 }, (_, n) => textBlock(`block ${n}`)) };
  const second = await send({ messages: [opening, { role: "assistant", content: first.content }, many] });
  expect(second.usage.cache_read_input_tokens).toBe(first.usage.cache_creation_input_tokens);
  expect(opening).toEqual(user("hello ".repeat(500)));
  const { cache_read_input_tokens: read, cache_creation_input_tokens: written, output_tokens: output } = second.usage;
  expect(second.cost).toBeCloseTo((read * 0.2 + written * 5 + output * 20) / 1e6, 10);
});

test("every listed model gets parameters that it accepts, at every effort", async () => {
  const api = await testApi();
  const { send } = testProvider(api.env);
  for (const { id } of KNOWN_MODELS) for (const effort of EFFORTS) await send({ model: id, effort });
  await send({ model: "haiku-4-5", maxTokens: 100 });
  expect(api.last.body.thinking).toBeUndefined();
  await send({ model: "claude-opus-4-6", effort: "xhigh" });
  expect(api.last.body).toMatchObject({ output_config: { effort: "high" }, thinking: { display: "summarized" } });
});

test("aliases, dated ids and unknown models are described", async () => {
  const api = await testApi();
  const { provider, send } = testProvider(api.env);
  expect(["sonnet", "sonnet[1m]", "opus-5-5", "glm-5"].map((name) => provider.describe(name).id)).toEqual([
    "claude-sonnet-5-6",
    "claude-sonnet-5-6",
    "claude-opus-5-5",
    "glm-5",
  ]);
  expect(provider.describe("claude-haiku-4-5-20251001").contextWindow).toBe(200_000);
  expect(provider.describe("claude-opus-7")).toMatchObject({ contextWindow: 1_000_000, price: undefined });
  expect((await send({ model: "glm-5", effort: "high" })).cost).toBeUndefined();
  expect(Object.keys(api.last.body)).toEqual(["model", "max_tokens", "stream", "system", "messages"]);
});

test("preparing contacts nothing, and needs no key", async () => {
  const api = await testApi();
  await testProvider(api.env).provider.prepare?.();
  await testProvider({ ANTHROPIC_BASE_URL: api.url }).provider.prepare?.();
  expect(api.requests).toEqual([]);
});

test("a long reply in many small packets arrives whole, and its connection serves the next request", async () => {
  const api = await testApi();
  const { send } = testProvider(api.env);
  const text = Array.from({ length: 200 }, (_, n) => `词${n} `);
  api.reply({ text, pace: 1 });
  expect(textOf((await send()).content)).toBe(text.join(""));
  await send();
  expect(api.last.port).toBe(api.requests[0]?.port);
});
