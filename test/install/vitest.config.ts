import { defineConfig } from "vitest/config";

/** Apart from `npm test`, since these download packages with the user's own npm settings. */
export default defineConfig({
  test: { include: ["test/install/*.test.ts"], testTimeout: 900_000, hookTimeout: 60_000 },
});
