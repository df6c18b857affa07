import { defineConfig } from "rolldown";
import { common } from "./rolldown.config.ts";

/**
 * What plugins' tests import. It is built apart from the executable, because as entries of that build these would
 * split its start-up code into more files.
 */
export default defineConfig({
  ...common,
  input: { plugin: "src/plugin.ts", "plugin-test": "src/plugin-test.ts" },
  output: { ...common.output, cleanDir: true, dir: "api/lib" },
});
