import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { isAlive } from "../../src/core/lock.ts";
import type { Plugin } from "../../src/core/plugins/plugin.ts";
import { API_KEY, call, failure, hold } from "../support/api-server.ts";
import { tempFolder, writeFiles } from "../support/folders.ts";
import { testRuntime } from "../support/runtime.ts";

const WAIT = { timeout: 20_000 };

function tool(name: string, run: (...args: never[]) => unknown, effect = "read"): Plugin {
  const spec = { name, description: name, inputSchema: { type: "object" }, effect, run };
  return { name, setup: (app) => void app.addTool(spec as never) };
}

describe("the loop", () => {
  it("runs tools until the model is done, and counts what it spent", async () => {
    const { api, runner, folder } = await testRuntime();
    api.reply(
      call("Write", { file_path: "a.txt", content: "你好\n" }),
      call("Bash", { command: "cat a.txt" }),
      "Done.",
    );
    const result = await runner.prompt("write it");
    expect(result).toMatchObject({ ended: "done", text: "Done.", requests: 3 });
    expect(api.last.results[0]?.text).toContain("你好");
    expect(readFileSync(join(folder, "a.txt"), "utf8")).toBe("你好\n");
    expect(result.cost).toBeGreaterThan(0);
    expect(runner.session.cost).toBeCloseTo(result.cost);
  });

  it("never runs a call that was cut off, and asks the model to go on", async () => {
    const { api, runner, folder } = await testRuntime();
    api.reply(
      { ...call("Write", { file_path: "a.txt", content: "x".repeat(200) }, "Writing."), fault: "cutOff" },
      "Done.",
    );
    expect((await runner.prompt("go")).ended).toBe("done");
    expect(existsSync(join(folder, "a.txt"))).toBe(false);
    expect(api.last.prompt).toContain("cut off");
  });

  it("gives up on a reply that is cut off again and again", async () => {
    const { api, runner } = await testRuntime();
    api.fallback = { text: "more", stop: "max_tokens" };
    expect(await runner.prompt("go")).toMatchObject({ ended: "failed", requests: 9 });
  });

  it("resends a paused turn unchanged", async () => {
    const { api, runner } = await testRuntime();
    api.reply({ text: "Half", stop: "pause_turn" }, "Whole");
    expect((await runner.prompt("go")).text).toBe("Whole");
    expect(api.last.body.messages.at(-1)?.role).toBe("assistant");
  });

  it("discards a refused reply and says why", async () => {
    const { api, runner } = await testRuntime();
    api.reply({ text: "Partial words", stop: "refusal" });
    expect((await runner.prompt("go")).error).toContain("Scripted refusal");
    await runner.prompt("again");
    expect(api.last.text).not.toContain("Partial words");
  });

  it("stores no empty reply", async () => {
    const { api, runner } = await testRuntime();
    api.reply({});
    expect((await runner.prompt("one")).ended).toBe("done");
    expect((await runner.prompt("two")).ended).toBe("done");
  });

  it("answers an unknown tool, bad input and a throwing tool with error results", async () => {
    const { api, runner } = await testRuntime({ plugins: [tool("Boom", () => Promise.reject(new Error("it broke")))] });
    const tools = [
      { name: "Nope", input: {} },
      { name: "Read", input: { file_path: 3 } },
      { name: "Boom", input: {} },
    ];
    api.reply({ tools });
    await runner.prompt("go");
    expect(api.last.results).toEqual([
      { isError: true, text: expect.stringContaining("not available") },
      { isError: true, text: expect.stringContaining("schema") },
      { isError: true, text: "it broke" },
    ]);
  });

  it("cuts a huge result for the model and the log, and stores the whole", async () => {
    const huge = `start ${"数".repeat(3_000_000)} end`;
    const { api, runner, runtime } = await testRuntime({ plugins: [tool("Huge", () => huge)] });
    api.reply(call("Huge", {}));
    await runner.prompt("go");
    expect(api.last.results[0]?.text).toMatch(/^start .*left out.* end$/s);
    expect(readFileSync(runner.session.file).length).toBeLessThan(400_000);
    const result = runner.session.path().find((node) => node.kind === "result");
    expect((await runtime.store.get(result?.body.output ?? "")).toString()).toBe(huge);
  });

  it("keeps the API key and lone surrogates out of the log and the request", async () => {
    const { api, runner } = await testRuntime({ files: { ".env": `KEY=${API_KEY}\n` } });
    api.reply(call("Bash", { command: "cat .env; env" }));
    await runner.prompt(`my key is ${API_KEY} \ud83d`);
    expect(api.last.text).toContain("KEY=[API key]");
    expect(api.last.text + readFileSync(runner.session.file, "utf8")).not.toContain(API_KEY);
  });
});

describe("interrupting", () => {
  it("keeps the partial reply, and the next request is valid", async () => {
    const { api, runner } = await testRuntime();
    api.reply(hold({ thinking: "hmm", text: "The first half" }));
    const turn = runner.prompt("go");
    await vi.waitFor(() => expect(runner.live?.text).toBe("The first half"), WAIT);
    runner.interrupt();
    expect((await turn).ended).toBe("interrupted");
    expect((await runner.prompt("go on")).ended).toBe("done");
    expect(api.last.text).toContain("The first half");
  });

  it("ends the command's whole process group, and runs none of the calls after it", async () => {
    const { api, runner, folder } = await testRuntime();
    const command = "sleep 60 & echo $!-$(cut -d' ' -f22 /proc/$!/stat 2>/dev/null) > stamp; echo started; wait";
    api.reply({
      tools: [
        { name: "Bash", input: { command } },
        { name: "Write", input: { file_path: "late", content: "" } },
      ],
    });
    const turn = runner.prompt("go");
    await vi.waitFor(() => expect([...(runner.live?.calls.values() ?? [])][0]?.output).toContain("started"), WAIT);
    const stamp = readFileSync(join(folder, "stamp"), "utf8").trim();
    expect(isAlive(stamp)).toBe(true);
    runner.interrupt();
    await turn;
    expect(isAlive(stamp)).toBe(false);
    expect(existsSync(join(folder, "late"))).toBe(false);
    expect((await runner.prompt("next")).ended).toBe("done");
  });

  it("does not wait for a tool that ignores it", async () => {
    const run = vi.fn(() => new Promise(() => undefined));
    const { api, runner } = await testRuntime({ plugins: [tool("Stuck", run)] });
    api.reply(call("Stuck", {}));
    const turn = runner.prompt("go");
    await vi.waitFor(() => expect(run).toHaveBeenCalled(), WAIT);
    runner.interrupt();
    expect((await turn).ended).toBe("interrupted");
  });

  it("cancels the wait for a retry", async () => {
    const { api, runner } = await testRuntime();
    api.reply(failure(529, "Overloaded", { "retry-after-ms": "50000" }));
    const turn = runner.prompt("go");
    await vi.waitFor(() => expect(runner.live?.retry).toBeDefined(), WAIT);
    runner.interrupt();
    expect((await turn).ended).toBe("interrupted");
  });
});

describe("the queue", () => {
  it("sends what is typed during a run afterwards, in order, each with a checkpoint", async () => {
    const { api, runner } = await testRuntime();
    const first = hold("one");
    api.reply(first);
    void runner.queue.submit("first");
    await api.request(1);
    void runner.queue.submit("second");
    const done = runner.queue.submit("third");
    expect(runner.queue.waiting).toEqual(["second", "third"]);
    first.release();
    await done;
    expect(runner.timeline.points().map(({ title }) => title)).toEqual(["first", "second", "third"]);
  });

  it("runs !command with no request and no key, under a checkpoint, and tells the model later", async () => {
    const { api, runner, folder } = await testRuntime({ files: { "a.txt": "a" }, env: { ANTHROPIC_API_KEY: "" } });
    await runner.queue.submit("!rm a.txt && echo removed");
    expect(api.requests).toEqual([]);
    expect(JSON.stringify((await runner.request()).messages)).toContain("removed");
    await runner.timeline.apply(await runner.timeline.planUndo());
    expect(readFileSync(join(folder, "a.txt"), "utf8")).toBe("a");
  });

  it("takes a path for a prompt, and suggests a command for a near miss", async () => {
    const { api, runner, notices } = await testRuntime();
    await runner.queue.submit("/compcat");
    expect(notices.join()).toContain("/compact");
    await runner.queue.submit("/etc/hosts has what?");
    expect(api.last.prompt).toContain("/etc/hosts has what?");
  });
});

describe("history", () => {
  it("is sent again byte for byte after a resume and in a fork, so the cache is hit", async () => {
    const { api, runner, folder, home, runtime } = await testRuntime({ files: { "a.txt": "a" } });
    api.reply(
      { thinking: ["first", "second"], ...call("Read", { file_path: "a.txt" }) },
      { thinking: "third", text: "ok" },
    );
    await runner.prompt("read");
    await runtime.close();
    const again = await testRuntime({ server: api, folder, home });
    const resumed = await again.runtime.sessions.open(runner.id);
    for (const scope of [await resumed.fork(), resumed]) {
      await scope.prompt("more");
      expect(JSON.stringify(api.last.body)).toContain('"thinking":"second"');
      expect(api.last.usage?.cache_read_input_tokens).toBeGreaterThan(1000);
    }
  });

  it("drops the thinking that a new tool voids, and keeps a removed tool listed", async () => {
    const { api, runner, runtime } = await testRuntime();
    api.reply({ thinking: "early", text: "ok" });
    await runner.prompt("one");
    const late = {
      name: "Late",
      description: "",
      inputSchema: { type: "object" },
      effect: "read",
      run: () => "",
    } as const;
    const untap = runtime.hooks.tools.tap("test", (tools) => [...tools, late]);
    api.reply({ thinking: "later", text: "ok" });
    await runner.prompt("two");
    untap();
    await runner.prompt("three");
    expect(api.last.body.tools?.map(({ name }) => name)).toContain("Late");
    expect(JSON.stringify(api.last.body)).toContain('"later"');
    expect(JSON.stringify(api.last.body)).not.toContain('"early"');
  });

  it("recovers for good from thinking that the API rejects", async () => {
    const { api, runner } = await testRuntime();
    api.reply(
      { thinking: "old", text: "ok" },
      failure(400, "Invalid `signature`. The block is bound to a different conversation."),
    );
    await runner.prompt("one");
    expect((await runner.prompt("two")).ended).toBe("done");
    await runner.prompt("three");
    expect(JSON.stringify(api.last.body)).not.toContain('"old"');
  });

  it("sets a rejected image aside, so that later turns work", async () => {
    const { api, runner, notices } = await testRuntime();
    const data = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    api.reply(failure(400, "messages.0.content.1.image.source.base64: Could not process image"));
    const result = await runner.prompt("look", {
      content: [{ type: "image", source: { type: "base64", media_type: "image/png", data } }],
    });
    expect(result.ended).toBe("done");
    expect(api.requests.map(({ body }) => JSON.stringify(body).includes(data))).toEqual([true, false]);
    expect(notices.join()).toContain("set aside");
    expect(readFileSync(runner.session.file, "utf8")).not.toContain(data);
  });
});

describe("instructions", () => {
  it("loads CLAUDE.md, AGENTS.md and their imports, however they were saved, and appends a change", async () => {
    const files = {
      "CLAUDE.md": "\ufeff规则一\r\n见 @docs/风格.md。\r\n",
      "AGENTS.md": "Rule two",
      "docs/风格.md": "Rule three",
    };
    const { api, runner, folder } = await testRuntime({ files });
    await runner.prompt("one");
    for (const rule of ["\n规则一\n", "Rule two", "Rule three"]) expect(api.last.text).toContain(rule);
    await runner.prompt("two");
    expect(api.last.text.match(/Rule two/g)).toHaveLength(1);
    writeFiles(folder, { "AGENTS.md": "Rule four" });
    await runner.prompt("three");
    expect(api.last.prompt).toContain("Rule four");
  });

  it("loads a subfolder's file once the agent works there", async () => {
    const { api, runner } = await testRuntime({ files: { "web/CLAUDE.md": "Use tabs", "web/src/a.ts": "" } });
    api.reply(call("Read", { file_path: "web/src/a.ts" }));
    await runner.prompt("go");
    expect(api.requests.map(({ text }) => text.includes("Use tabs"))).toEqual([false, true]);
  });

  it("does not let a project import a file from outside it, and names a file that is not UTF-8", async () => {
    const outside = tempFolder({ secret: "hunter2" });
    const files = { "CLAUDE.md": `@${outside}/secret`, "AGENTS.md": Buffer.from([0xd6, 0xd0, 0xce, 0xc4]) };
    const { api, runner, notices } = await testRuntime({ files });
    await runner.prompt("go");
    expect(api.last.text).not.toContain("hunter2");
    expect(notices).toEqual([expect.stringContaining("not UTF-8"), expect.stringContaining("outside the project")]);
  });
});
