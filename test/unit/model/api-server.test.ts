import { expect, test } from "vitest";
import { API_KEY } from "../../support/api-server.ts";
import { testApi } from "../../support/test-api.ts";
import { testProvider, user } from "./harness.ts";

// Every other test leans on the loopback server to reject what the API rejects.

const use = { role: "assistant", content: [{ type: "tool_use", id: "a", name: "Read", input: {} }] };
const result = { type: "tool_result", tool_use_id: "a", content: "ok" };
const marked = { type: "text", text: "x", cache_control: { type: "ephemeral" } };

test.each<[string, object]>([
  ["without tool_result", { messages: [user("a"), use, user("b")] }],
  ["must come first", { messages: [user("a"), use, { role: "user", content: [marked, result] }] }],
  ["unexpected tool_use_id", { messages: [{ role: "user", content: [result] }] }],
  ["non-whitespace", { messages: [user(" ")] }],
  ["non-empty content", { messages: [{ role: "user", content: [] }] }],
  ["surrogate", { messages: [user("\ud800")] }],
  ["prefill", { messages: [user("a"), { role: "assistant", content: "b" }] }],
  ["maximum of 4", { messages: [{ role: "user", content: Array(5).fill(marked) }] }],
  ["temperature", { temperature: 1 }],
  ["use adaptive", { thinking: { type: "enabled", budget_tokens: 1024 } }],
])("the server rejects a request: %s", async (reason, change) => {
  const api = await testApi({ allowRejections: true });
  const body = { model: "claude-opus-5-6", max_tokens: 2000, stream: true, messages: [user("a")], ...change };
  const headers = { "x-api-key": API_KEY, "anthropic-version": "2026-10-21" };
  const response = await fetch(`${api.url}/v1/messages`, { method: "POST", headers, body: JSON.stringify(body) });
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(reason)]);
});

test("thinking may lose its oldest or newest blocks, but not a middle one", async () => {
  const api = await testApi({ allowRejections: true });
  const { send } = testProvider(api.env);
  const messages = [user("start")];
  for (const turn of ["b", "c", "d"]) {
    messages.push({ role: "assistant", content: (await send({ messages })).content }, user(turn));
  }
  const without = (index: number) =>
    send({
      messages: messages.map((m, at) =>
        at === index && m.role === "assistant" ? { ...m, content: m.content.slice(1) } : m,
      ),
    });
  await without(1);
  await without(5);
  await expect(without(3)).rejects.toThrow("bound to a different conversation");
});
