import { expect, test } from "vitest";
import type { Runner } from "../../../src/core/agent/runner.ts";
import { textBlock } from "../../../src/core/session/content.ts";
import { lineText } from "../../../src/ui/text/line.ts";
import { Conversation } from "../../../src/ui/views/chat/transcript/conversation.ts";
import { Viewport } from "../../../src/ui/views/chat/transcript/viewport.ts";
import { testRuntime } from "../../support/runtime.ts";

function addTurn({ session }: Runner, name: string) {
  session.add({ kind: "prompt", title: name, body: { text: `ask ${name}`, content: [textBlock(name)] } });
  session.add({ kind: "reply", model: "m", stop: "end_turn", body: { content: [textBlock(`answer ${name}`)] } });
}

function view(runner: Runner) {
  const conversation = new Conversation(runner, () => "*");
  const viewport = new Viewport(conversation);
  viewport.height = 20;
  const screen = () => {
    conversation.prepare(60);
    return viewport.visible().map(({ line }) => lineText(line).trimEnd());
  };
  return { conversation, viewport, screen };
}

test("either end of 2,000 turns is shown by reading only the nodes on screen", async () => {
  const { runner } = await testRuntime();
  for (let turn = 0; turn < 2000; turn++) addTurn(runner, String(turn));
  const read = new Set<string>();
  for (const node of runner.session.path()) {
    const { body } = node;
    Object.defineProperty(node, "body", { get: () => read.add(node.id) && body });
  }
  const { viewport, screen } = view(runner);
  expect(screen().at(-1)).toBe("● answer 1999");
  viewport.show({ entry: 0, row: 0 });
  expect(screen()[0]).toBe("› ask 0");
  expect(read.size).toBeLessThan(30);
});

test("a notice stays where it was given", async () => {
  const { runner } = await testRuntime();
  const { conversation, screen } = view(runner);
  addTurn(runner, "a");
  conversation.notices.add(runner.session.head, { message: "It broke.\nTry again.", tone: "error" });
  addTurn(runner, "b");
  expect(screen().filter(Boolean)).toEqual([
    "› ask a",
    "● answer a",
    "✗ It broke.",
    "  Try again.",
    "› ask b",
    "● answer b",
  ]);
});

test("a plugin draws its tool's result, and one that throws is named", async () => {
  const { runner, runtime } = await testRuntime();
  const render = ({ input }: { input: Record<string, unknown> }) => {
    if (!input.city) throw new Error("no city");
    return [`Sunny in ${input.city}`];
  };
  runtime.hooks.toolRenderers.tap("weather", (others) => [...others, { tool: "Weather", render }]);
  for (const [id, input] of Object.entries({ a: { city: "北京" }, b: {} })) {
    const content = [{ type: "tool_use" as const, id, name: "Weather", input }];
    runner.session.add({ kind: "reply", model: "m", stop: "tool_use", body: { content } });
    const body = { content: [textBlock("raw")] };
    runner.session.add({ kind: "result", toolUseId: id, tool: "Weather", title: "", isError: false, body });
  }
  expect(view(runner).screen().filter(Boolean)).toEqual([
    "▸ Weather ✓",
    "  Sunny in 北京",
    "▸ Weather ✓",
    "  The renderer for Weather failed: no city",
  ]);
});
