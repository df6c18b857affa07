import { defineConfig } from "rolldown";
import product from "./rolldown.config.ts";

/**
 * What plugins' tests import. It is built apart from the executable, because as entries of that build these would
 * split its start-up code into more files.
 */
export default defineConfig({
  ...product,
  input: { plugin: "src/plugin.ts", "plugin-test": "src/plugin-test.ts" },
  output: { ...product.output, dir: "api/lib" },
});
