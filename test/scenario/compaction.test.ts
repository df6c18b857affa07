import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Runner } from "../../src/core/agent/runner.ts";
import type { Compactor } from "../../src/core/compaction/types.ts";
import { call, failure, hold } from "../support/api-server.ts";
import { testRuntime } from "../support/runtime.ts";

const long = (word: string) => `${word} `.repeat(200);
const kinds = (runner: Runner, kind: string) => runner.session.path().filter((node) => node.kind === kind);
const promptId = (runner: Runner, number: number) => kinds(runner, "prompt")[number - 1]?.id;

/** Three turns, of which the second writes a file. The server fails the test on any invalid signature. */
async function threeTurns(options: Parameters<typeof testRuntime>[0] = {}) {
  const fixture = await testRuntime(options);
  const { api, runner } = fixture;
  api.reply(long("apples"), call("Write", { file_path: "b.txt", content: "两" }), long("bananas"), long("cherries"));
  for (const text of ["first prompt", "second prompt", "third prompt"]) await runner.prompt(text);
  const next = async () => {
    expect(await runner.prompt("next prompt")).toMatchObject({ ended: "done" });
    return api.last.spoken;
  };
  return { ...fixture, next };
}

const strategy = (compact: Compactor["compact"]) => ({
  settings: { compaction: { strategy: "mine" } },
  plugins: [
    {
      name: "mine",
      setup: (app: { addCompactor(c: Compactor): unknown }) => void app.addCompactor({ name: "mine", compact }),
    },
  ],
});

test("/compact reads the history from the cache, keeps the focus and the instructions, and touches no file", async () => {
  const { api, runner, folder, next } = await threeTurns({ files: { "CLAUDE.md": "总是用中文回答。" } });
  const before = api.last.usage;
  api.reply("摘要 of it all");
  expect(await runner.command("compact", "the schema")).toMatch(/^Compacted: .* → /);
  expect(api.last.prompt).toContain("the schema");
  expect(api.last.usage?.cache_read_input_tokens).toBe(
    (before?.cache_read_input_tokens ?? 0) + (before?.cache_creation_input_tokens ?? 0),
  );

  const sent = await next();
  expect(sent).toContain("摘要 of it all");
  expect(api.last.text.split("总是用中文回答。")).toHaveLength(2);
  expect(sent).not.toMatch(/apples|bananas|cherries/);
  expect(readFileSync(join(folder, "b.txt"), "utf8")).toBe("两");
  expect(kinds(runner, "prompt")).toHaveLength(4);
});

test("summarizing from a prompt keeps what came before, with its thinking", async () => {
  const { api, runner, next } = await threeTurns();
  api.reply("the later part");
  await runner.compact({ from: promptId(runner, 2) });
  expect(api.last.prompt).toContain('"second prompt"');
  expect(await next()).toMatch(/first prompt\n(apples )+\n<summary.*\nthe later part\n<\/summary>\nnext prompt$/);
  expect(JSON.stringify(api.last.body.messages)).toContain('"thinking"');
});

test("summarizing up to a prompt hits the cache, keeps the rest, and leaves out only the voided thinking", async () => {
  const { api, runner, next } = await threeTurns();
  api.reply("the earlier part");
  await runner.compact({ upTo: promptId(runner, 3) });
  expect(api.last.text).not.toContain("third prompt");
  expect(api.last.usage?.cache_read_input_tokens).toBeGreaterThan(
    api.requests[1]?.usage?.cache_read_input_tokens ?? Infinity,
  );
  expect(await next()).toMatch(/^<summary.*\nthe earlier part\n<\/summary>\nthird prompt\n(cherries )+/);
  await next();
  expect(JSON.stringify(api.last.body.messages).match(/"signature"/g)).toHaveLength(1);
});

test("a summary can be read, edited and undone, after a resume too", async () => {
  const { api, runner, runtime, folder, home } = await threeTurns();
  api.reply("first wording");
  await runner.compact();
  await runner.command("summary", "edit second wording $& 中文");
  await runtime.close();

  const resumed = await (await testRuntime({ server: api, folder, home })).runtime.sessions.open(runner.id);
  const sent = async () => JSON.stringify((await resumed.request()).messages);
  expect(await resumed.command("summary")).toEqual({ markdown: "second wording $& 中文" });
  expect(await sent()).not.toContain("first wording");
  await resumed.command("undo");
  expect(await sent()).toContain("first wording");
  await resumed.command("undo");
  await resumed.prompt("go on");
  expect(api.last.text).toMatch(/apples.*bananas.*cherries/s);
  expect(api.last.usage?.cache_read_input_tokens).toBeGreaterThan(500);
});

test("a pinned turn survives word for word, once, through repeated compactions", async () => {
  const { api, runner, next } = await threeTurns();
  await runner.command("pin", "2");
  for (const summary of [long("one").slice(0, 500), "two"]) {
    api.reply(summary);
    await runner.compact();
    const sent = await next();
    expect(sent.split(long("bananas"))).toHaveLength(2);
    expect(sent).not.toContain("apples");
    expect(JSON.stringify(api.last.body.messages)).toContain('"content":"两"');
  }
  await expect(runner.command("pin", "1")).rejects.toThrow("already compacted");
  await runner.command("pin", "2");
  await runner.compact();
  expect(await next()).not.toContain("bananas");
});

test("/prune drops tool output with no request, and spares pinned turns", async () => {
  const { api, runner } = await testRuntime({ files: { "a.txt": long("alpha"), "b.txt": long("beta") } });
  api.reply(call("Read", { file_path: "a.txt" }), "Read a.", call("Read", { file_path: "b.txt" }), "Read b.");
  await runner.prompt("read a");
  await runner.prompt("read b");
  await runner.command("pin", "last");
  await runner.command("prune");
  expect(api.requests).toHaveLength(4);
  await runner.prompt("go on");
  expect(api.last.spoken).toMatch(/read a\n+\[This output was dropped.*Read a\.\nread b\n.*beta.*Read b\.\ngo on$/s);
  await expect(runner.command("prune")).rejects.toThrow("could not make it any smaller");
});

test("a plugin's strategy is chosen in settings, and cannot lose a pinned turn", async () => {
  const { runner, next } = await threeTurns(strategy(({ messages }) => messages.slice(-1)));
  await runner.command("pin", "1");
  await runner.command("compact");
  expect(await next()).toMatch(/^first prompt\n(apples )+\n(cherries )+\nnext prompt$/);
});

test.each<[string, Compactor["compact"]]>([
  ["empty result", () => "  "],
  ["any smaller", () => long("far too long").repeat(3)],
  ["neither text nor messages", () => JSON.parse("[1]")],
])("a bad result is refused and the conversation stays: %s", async (reason, compact) => {
  const { runner } = await threeTurns(strategy(compact));
  const { head } = runner.session;
  await expect(runner.compact()).rejects.toThrow(reason);
  expect(runner.session.head).toBe(head);
});

test("a conversation whose images the API rejects is summarized without them", async () => {
  const { api, runner, next } = await threeTurns();
  const data = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data } } as const;
  await runner.prompt("look", { content: Array.from({ length: 101 }, () => image) });
  api.reply(failure(400, "too many images: 101 > 100"), "All of it, in short.");
  await runner.compact();
  expect(api.requests.slice(-2).map(({ body }) => JSON.stringify(body).includes(data))).toEqual([true, false]);
  expect(await next()).toContain("All of it, in short.");
});

test("repeated compactions log nothing that was said a second time", async () => {
  const { api, runner } = await threeTurns();
  const timesLogged = (text: string) => readFileSync(runner.session.file, "utf8").split(text).length - 1;
  const before = timesLogged("apples");
  for (const round of [1, 2, 3]) {
    api.reply(`Summary ${round}.`, long("dates"));
    await runner.compact();
    await runner.prompt("more");
  }
  expect(["apples", "Summary 1.", "Summary 3."].map(timesLogged)).toEqual([before, 1, 1]);
});

test("a summary that is cut off, or a tool call in its place, is asked for again as plain text", async () => {
  const { api, runner, next } = await threeTurns();
  api.reply({ text: "half a summ", stop: "max_tokens" }, { text: "half again", stop: "max_tokens" });
  await expect(runner.compact()).rejects.toThrow("no whole summary");
  api.reply(call("Bash", { command: "rm b.txt" }), "whole");
  await runner.compact();
  expect(api.last.body.tools).toBeUndefined();
  expect(await next()).toContain("whole");
});

test("an interrupted compaction leaves nothing behind", async () => {
  const { api, runner } = await threeTurns();
  const { head } = runner.session;
  api.reply(hold("half"));
  const compacting = runner.compact();
  const request = await api.request(5);
  runner.interrupt();
  await expect(compacting).rejects.toThrow();
  await request.closed;
  expect(runner.session.head).toBe(head);
});

test("there is nothing to compact in a new session, or before the first prompt", async () => {
  const { runner } = await testRuntime({ files: { "CLAUDE.md": "A rule." } });
  await expect(runner.compact()).rejects.toThrow("nothing to compact");
  await runner.prompt("hello");
  await expect(runner.compact({ upTo: promptId(runner, 1) })).rejects.toThrow("nothing to compact");
});

test("/context shows kinds and turns, and /cost the spend and cache hits", async () => {
  const { runner } = await threeTurns();
  await runner.command("pin", "2");
  const context = JSON.stringify(await runner.command("context"));
  expect(context).toMatch(
    / \/ 1M tokens.*By kind.*Tool definitions.*By turn.*1 first prompt.*2 \[pinned\] second prompt/,
  );
  const cost = JSON.stringify(await runner.command("cost"));
  expect(cost).toMatch(
    /This session: \$0\.\d+.*claude-opus-5-6.*4 requests.*read from the cache \([5-9]\d% of input\)/,
  );
  runner.model = "glm-5";
  await runner.prompt("again");
  expect(JSON.stringify(await runner.command("cost"))).toContain("price unknown");
});
