import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "timeloom/plugin": fileURLToPath(new URL("src/plugin.ts", import.meta.url)) } },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/install/**"],
    globalSetup: "test/support/build.ts",
    setupFiles: "test/support/isolate.ts",
    // Most tests wait for other processes, so even two cores can keep several going.
    maxWorkers: Math.max(3, availableParallelism()),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
