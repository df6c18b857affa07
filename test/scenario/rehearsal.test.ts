import { setTimeout as delay } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { rehearseInPauses, STEPS } from "../../src/cli/rehearsal.ts";
import { hold } from "../support/api-server.ts";
import { testRuntime } from "../support/runtime.ts";

const WAIT = { timeout: 20_000 };
/** Several times the pause that a step waits for. */
const LONG_PAUSE_MS = 400;

test("steps wait for a prompt, and are taken once each while the model is at work", async () => {
  const { api, runtime, runner } = await testRuntime();
  const taken: string[] = [];
  rehearseInPauses(
    runtime,
    ["first", "second"].map((name) => async () => taken.push(name)),
  );
  runner.changed.emit();
  await delay(LONG_PAUSE_MS);
  expect(taken).toEqual([]);

  const reply = hold("Done.");
  api.reply(reply);
  const turn = runner.prompt("hello");
  await vi.waitFor(() => expect(taken).toEqual(["first", "second"]), WAIT);
  reply.release();
  await turn;
  await delay(LONG_PAUSE_MS);
  expect(taken).toEqual(["first", "second"]);
});

test("a step that fails is reported, and the next one is still taken", async () => {
  const { runtime, runner, notices } = await testRuntime();
  const next = vi.fn(async () => undefined);
  rehearseInPauses(runtime, [() => Promise.reject(new Error("a file is missing")), next]);
  await runner.prompt("hello");
  await vi.waitFor(() => expect(next).toHaveBeenCalledOnce(), WAIT);
  expect(notices).toEqual(["a file is missing"]);
});

test("no step follows the end of the screen", async () => {
  const { runtime, runner } = await testRuntime();
  const [first, second] = [vi.fn(async () => stop()), vi.fn(async () => undefined)];
  const stop = rehearseInPauses(runtime, [first, second]);
  await runner.prompt("hello");
  await vi.waitFor(() => expect(first).toHaveBeenCalledOnce(), WAIT);
  await delay(LONG_PAUSE_MS);
  expect(second).not.toHaveBeenCalled();
});

test("the real steps send, log and report nothing", async () => {
  const { api, runner, notices } = await testRuntime();
  await runner.prompt("hello");
  const { head } = runner.session;
  for (const step of STEPS) await step(runner);
  expect({ head: runner.session.head, requests: api.requests.length, notices }).toEqual({
    head,
    requests: 1,
    notices: [],
  });
});
