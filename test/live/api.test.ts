import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ANTHROPIC_URL } from "../../src/core/model/endpoint.ts";
import { testRuntime } from "../support/runtime.ts";

// Runs against the real API, and costs money, so it needs both `npm run test:live` and a key given for this purpose.

const key = process.env.LIVE_ANTHROPIC_KEY;
const asked = process.env.npm_lifecycle_event === "test:live";
if (asked && !key) console.warn("Nothing was run. Set LIVE_ANTHROPIC_KEY to an API key that may be billed.");

test.runIf(asked && key)(
  "the API accepts tools, replayed thinking, caching and compaction",
  { timeout: 300_000 },
  async () => {
    const { runner, folder } = await testRuntime({
      files: { "word.txt": "龙井\n" },
      env: {
        ANTHROPIC_API_KEY: key,
        ANTHROPIC_BASE_URL: process.env.LIVE_ANTHROPIC_URL ?? ANTHROPIC_URL,
        HTTPS_PROXY: process.env.LIVE_HTTPS_PROXY,
      },
      settings: {
        model: process.env.LIVE_ANTHROPIC_MODEL ?? "sonnet",
        effort: "low",
        permissions: { defaultMode: "acceptEdits" },
      },
    });
    const ask = async (text: string) => {
      const turn = await runner.prompt(text, { maxTurns: 6 });
      expect(turn).toMatchObject({ ended: "done", error: undefined });
      return turn;
    };

    await ask("Read word.txt, write its word to copy.txt with the Write tool, then describe that word in 400 words.");
    expect(readFileSync(join(folder, "copy.txt"), "utf8")).toContain("龙井");
    expect((await ask("Is 391 prime? Answer briefly.")).usage.cache_read_input_tokens).toBeGreaterThan(0);

    const second = runner.session.path().findLast(({ kind }) => kind === "prompt");
    const cacheReads = () =>
      runner.session.spend.values().reduce((sum, one) => sum + one.usage.cache_read_input_tokens, 0);
    const readBefore = cacheReads();
    await runner.compact({ upTo: second?.id, focus: "the word; use at most two sentences" });
    expect(cacheReads()).toBeGreaterThan(readBefore);
    expect((await ask("Without using a tool: which word was it?")).text).toContain("龙井");
    expect(
      runner.session.path().filter(({ kind }) => kind === "omit"),
      "blocks that the API rejected",
    ).toEqual([]);
  },
);
